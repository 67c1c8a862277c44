# Highway's headers alone, for a platform that Debian has no build of it for. They are copied, so
# that the cross compiler sees none of the host's other headers.
if(NOT TARGET hwy::hwy)
  file(COPY /usr/include/hwy DESTINATION ${CMAKE_BINARY_DIR}/hwy_headers)
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_include_directories(hwy::hwy INTERFACE ${CMAKE_BINARY_DIR}/hwy_headers)
endif()
