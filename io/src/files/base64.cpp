#include "files/base64.hpp"

extern "C" {
#include <b64/cdecode.h>
}

namespace throng::io {

std::string from_base64(std::string_view text) {
  base64_decodestate state;
  base64_init_decodestate(&state);
  std::string bytes(text.size() + 1, '\0');
  bytes.resize(static_cast<std::size_t>(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
  return bytes;
}

}  // namespace throng::io
