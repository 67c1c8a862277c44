# Installs the build in BUILD, moves the package, and builds and runs the C project against it.
cmake_minimum_required(VERSION 3.21)

set(scratch ${CMAKE_CURRENT_BINARY_DIR}/installed)
file(REMOVE_RECURSE ${scratch})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${scratch}/first ${scratch}/moved)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${scratch}/build
  -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${scratch}/moved -DCMAKE_C_COMPILER=${COMPILER}
  -DCMAKE_C_FLAGS=${FLAGS} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${scratch}/build COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${scratch})
