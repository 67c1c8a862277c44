# Each NAME_fuzzer.cpp is a program. Without libFuzzer it only replays seeds/NAME, as a test.
if(NOT THRONG_BUILD_IO)
  return()
endif()

option(THRONG_LIBFUZZER "Link the fuzzers with libFuzzer, as scripts/fuzz does" OFF)
mark_as_advanced(THRONG_LIBFUZZER)

add_library(throng_fuzz_replay OBJECT replay.cpp)
throng_configure(throng_fuzz_replay)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REPLACE _fuzzer.cpp "" name ${source})
  add_executable(${name}_fuzzer ${source})
  throng_configure(${name}_fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE throng::io)
  if(THRONG_LIBFUZZER)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name}_fuzzer PRIVATE throng_fuzz_replay)
    add_test(NAME FuzzSeeds.${name} COMMAND ${name}_fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
endforeach()
