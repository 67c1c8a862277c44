# Installs the build, moves it, and builds the game with nothing but the flags of pkg-config.
cmake_minimum_required(VERSION 3.21)

file(REMOVE_RECURSE ${SCRATCH})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${INSTALL_FROM} --prefix ${SCRATCH}/installed
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${SCRATCH}/installed ${SCRATCH}/moved)

set(ENV{PKG_CONFIG_PATH} "${SCRATCH}/moved/${LIBDIR}/pkgconfig:$ENV{PKG_CONFIG_PATH}")
execute_process(COMMAND ${PKG_CONFIG} --cflags --libs --static throng-detour-crowd
  OUTPUT_VARIABLE package_flags COMMAND_ERROR_IS_FATAL ANY)
# A library that was built with sanitizers links only with them.
separate_arguments(flags UNIX_COMMAND "${FLAGS} ${package_flags}")
set(compile ${COMPILER} -std=c++98 -pedantic -Wall -Wextra ${CMAKE_CURRENT_LIST_DIR}/main.cpp
  -o ${SCRATCH}/game)

execute_process(COMMAND ${compile} ${flags} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SCRATCH}/game COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND ${compile} -I${STOCK_HEADERS} ${flags} ERROR_VARIABLE complaint)
if(NOT complaint MATCHES "dtCrowd::init")
  message(FATAL_ERROR "A game that found Detour's own header must fail to link: ${complaint}")
endif()
file(REMOVE_RECURSE ${SCRATCH})
