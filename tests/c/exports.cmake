# Fails unless LIBRARY exports the functions that HEADER declares, and nothing else.
cmake_minimum_required(VERSION 3.21)

file(READ ${HEADER} text)
string(REGEX MATCHALL "throng_[a-z0-9_]+\\(" declared "${text}")
list(TRANSFORM declared REPLACE "\\(" "")

execute_process(COMMAND ${NM} --dynamic --defined-only --portability ${LIBRARY}
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${table}")
list(TRANSFORM exported REPLACE " .*" "")

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${declared})
if(NOT declared OR missing OR exported)
  message(FATAL_ERROR "Not exported: ${missing}\nNot declared: ${exported}")
endif()
