# Joins the files of tools/viewer into one page, and compiles that into throng_io. Included, this
# file adds the rule. The rule runs it as a script, with VIEWER and OUTPUT set.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(viewer ${PROJECT_SOURCE_DIR}/tools/viewer/src)
  set(viewer_page ${CMAKE_CURRENT_BINARY_DIR}/viewer_page.cpp)
  file(GLOB viewer_files CONFIGURE_DEPENDS ${viewer}/*)
  add_custom_command(OUTPUT ${viewer_page}
    COMMAND ${CMAKE_COMMAND} -DVIEWER=${viewer} -DOUTPUT=${viewer_page} -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${viewer_files} ${CMAKE_CURRENT_LIST_FILE}
    COMMENT "Embedding the replay viewer" VERBATIM)
  target_sources(throng_io PRIVATE ${viewer_page})
  return()
endif()

cmake_minimum_required(VERSION 3.21)

# A browser drops carriage returns before it hashes a script.
function(read_text name result)
  file(READ ${VIEWER}/${name} text)
  string(REPLACE "\r" "" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Adds a module to the script, after those that it imports. All end up in one scope, so no two may
# declare the same name.
function(add_module name)
  get_property(added GLOBAL PROPERTY modules)
  if(name IN_LIST added)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY modules ${name})
  read_text(${name} text)
  string(REGEX MATCHALL "\nimport [^;]*" imports "${text}")
  foreach(import IN LISTS imports)
    string(REGEX MATCH "[a-z_]+\\.js" imported "${import}")
    add_module(${imported})
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  set_property(GLOBAL APPEND_STRING PROPERTY script "${text}")
endfunction()

# The SHA-256 of a text in Base64, by which the page's security policy allows it.
function(policy_hash text result)
  set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  set(hash "")
  foreach(place RANGE 42)
    math(EXPR first "${place} / 2 * 3")
    string(SUBSTRING ${hex}00 ${first} 3 twelve_bits)
    math(EXPR value "(0x${twelve_bits} >> (6 - ${place} % 2 * 6)) & 63")
    string(SUBSTRING ${digits} ${value} 1 digit)
    string(APPEND hash ${digit})
  endforeach()
  set(${result} "sha256-${hash}=" PARENT_SCOPE)
endfunction()

add_module(main.js)
get_property(SCRIPT GLOBAL PROPERTY script)
read_text(style.css STYLE)
policy_hash("${SCRIPT}" SCRIPT_HASH)
policy_hash("${STYLE}" STYLE_HASH)
read_text(page.html page)
foreach(part SCRIPT_HASH STYLE_HASH STYLE SCRIPT)
  string(REPLACE "@${part}@" "${${part}}" page "${page}")
endforeach()

# A list of numbers, since MSVC takes no string literal of this length.
string(HEX "${page}" bytes)
string(REPEAT "." 48 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "// Made by embed.cmake from tools/viewer.
#include \"replay/page.hpp\"

std::string_view throng::io::replay::viewer_page() {
  static const unsigned char bytes[] = {
${bytes}};
  return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")
