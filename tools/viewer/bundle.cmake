# Writes the page of src/NAME as one HTML file, with its script and its style inside:
# cmake -DESBUILD=esbuild -DNAME=replay -DOUTPUT=page.html -P bundle.cmake
# NOTICES may name a file of licences for the page to carry.
cmake_minimum_required(VERSION 3.21)

set(source ${CMAKE_CURRENT_LIST_DIR}/src/${NAME})

function(bundle entry result)
  execute_process(
    COMMAND ${ESBUILD} ${entry} --bundle --format=esm --target=es2022 --minify-whitespace
            --loader:.wasm=binary --log-level=warning
    WORKING_DIRECTORY ${source} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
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

bundle(main.js SCRIPT)
bundle(style.css STYLE)
policy_hash("${SCRIPT}" SCRIPT_HASH)
policy_hash("${STYLE}" STYLE_HASH)
file(READ ${source}/page.html page)
if(NOTICES)
  file(READ ${NOTICES} LICENCES)
  string(REPLACE "&" "&amp;" LICENCES "${LICENCES}")
  string(REPLACE "<" "&lt;" LICENCES "${LICENCES}")
endif()
foreach(part LICENCES SCRIPT_HASH STYLE_HASH STYLE SCRIPT)
  string(REPLACE "@${part}@" "${${part}}" page "${page}")
endforeach()
file(WRITE ${OUTPUT} "${page}")
