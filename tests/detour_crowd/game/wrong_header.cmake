# Fails if LIBRARY defines any of the dt functions that OBJECT calls.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${NM} --undefined-only ${OBJECT} OUTPUT_VARIABLE wanted
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NM} --defined-only ${LIBRARY} OUTPUT_VARIABLE offered
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "_ZN?K?[0-9]+dt[A-Za-z0-9_]+" calls "${wanted}")
list(LENGTH calls count)
if(count LESS 25)
  message(FATAL_ERROR "Only ${count} calls were found: ${wanted}")
endif()
foreach(call IN LISTS calls)
  if(offered MATCHES " ${call}\n")
    message(SEND_ERROR "${call} links from a file that found Detour's own header")
  endif()
endforeach()
