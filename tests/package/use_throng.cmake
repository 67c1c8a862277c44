# Copies the project in PROJECT out of the checkout, builds it, and runs the program that is named
# like its folder. With INSTALL_FROM, it first installs that build and offers it to the project.
cmake_minimum_required(VERSION 3.21)

set(temporary /tmp)
foreach(variable TEMP TMPDIR)
  if(IS_DIRECTORY "$ENV{${variable}}")
    file(TO_CMAKE_PATH "$ENV{${variable}}" temporary)
  endif()
endforeach()
cmake_path(GET PROJECT FILENAME name)
string(RANDOM LENGTH 8 suffix)
set(scratch ${temporary}/throng-${name}-${suffix})

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    file(REMOVE_RECURSE ${scratch})
    message(FATAL_ERROR "Failed with ${result}: ${ARGN}")
  endif()
endfunction()

file(COPY ${PROJECT}/ DESTINATION ${scratch}/source)
if(INSTALL_FROM)
  # Moving the package proves that it holds no path of its own.
  run(${CMAKE_COMMAND} --install ${INSTALL_FROM} --prefix ${scratch}/installed)
  file(RENAME ${scratch}/installed ${scratch}/moved)
  set(where -DCMAKE_PREFIX_PATH=${scratch}/moved)
else()
  set(where -DTHRONG_SOURCE_DIR=${THRONG_SOURCE_DIR})
endif()
run(${CMAKE_COMMAND} -S ${scratch}/source -B ${scratch}/build -G ${GENERATOR} ${where}
  -DCMAKE_BUILD_TYPE= -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${scratch}/build)
run(${scratch}/build/${name})
file(REMOVE_RECURSE ${scratch})
