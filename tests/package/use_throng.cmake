# Copies the project in PROJECT out of the checkout, builds it, and runs the program that is named
# like its folder. The project gets Throng in one of three ways:
#
#   INSTALL_FROM  a build, which is installed
#   PACK_FROM     a build, which CPack packs into an archive
#   FETCH_FROM    a source tree, which is committed as it stands to a new git repository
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

# The tree need not be a checkout. If it is one, its own repository is left alone.
function(commit_tree tree repository)
  # A git hook that runs the tests sets the first three.
  foreach(variable GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE)
    unset(ENV{${variable}})
  endforeach()
  set(ENV{GIT_CONFIG_GLOBAL} ${scratch}/no-settings)
  run(git init --quiet --bare --initial-branch=main ${repository})
  file(GLOB builds RELATIVE ${tree} ${tree}/*/CMakeCache.txt)
  string(REGEX REPLACE "([^;]*)CMakeCache.txt;?" "/\\1\n" builds "${builds}")
  file(WRITE ${repository}/info/exclude "${builds}")
  set(git git -C ${tree} --git-dir=${repository} --work-tree=${tree})
  run(${git} add --all)
  run(${git} -c user.name=test -c user.email=test@example.invalid commit --quiet -m "The tree")
endfunction()

file(COPY ${PROJECT}/ DESTINATION ${scratch}/source)
if(INSTALL_FROM)
  # Moving the package proves that it holds no path of its own.
  run(${CMAKE_COMMAND} --install ${INSTALL_FROM} --prefix ${scratch}/installed)
  file(RENAME ${scratch}/installed ${scratch}/moved)
  set(where -DCMAKE_PREFIX_PATH=${scratch}/moved)
elseif(PACK_FROM)
  run(${CMAKE_CPACK_COMMAND} --config ${PACK_FROM}/CPackConfig.cmake -B ${scratch}/packed)
  file(GLOB archive ${scratch}/packed/throng-*)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${scratch}/unpacked)
  file(GLOB prefix ${scratch}/unpacked/throng-*)
  set(where -DCMAKE_PREFIX_PATH=${prefix})
else()
  commit_tree(${FETCH_FROM} ${scratch}/throng.git)
  set(where -DTHRONG_URL=file://${scratch}/throng.git)
endif()
run(${CMAKE_COMMAND} -S ${scratch}/source -B ${scratch}/build -G ${GENERATOR} ${where}
  -DCMAKE_BUILD_TYPE= -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${scratch}/build)
run(${scratch}/build/${name})
file(REMOVE_RECURSE ${scratch})
