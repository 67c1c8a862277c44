set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME Layers.IncludesPointDown
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${check})

set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty)
file(WRITE ${faulty}/src/crowd/motion/up.hpp "#include \"crowd/routing/routing.hpp\"\n")
file(WRITE ${faulty}/io/src/hidden.hpp "")
file(WRITE ${faulty}/tools/cli/main.cpp "#include \"hidden.hpp\"\n")
add_test(NAME Layers.NamesAnIncludeThatPointsUpOrIntoPrivateHeaders
  COMMAND ${CMAKE_COMMAND} -DROOT=${faulty} -P ${check})
set_tests_properties(Layers.NamesAnIncludeThatPointsUpOrIntoPrivateHeaders PROPERTIES
  PASS_REGULAR_EXPRESSION
  "motion/up.hpp includes crowd/routing/routing.hpp.*main.cpp includes io/src/hidden.hpp")
