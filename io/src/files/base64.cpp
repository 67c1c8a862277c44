#include "files/base64.hpp"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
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

std::string to_base64(std::string_view bytes) {
  base64_encodestate state;
  base64_init_encodestate(&state);
  std::string text(bytes.size() / 2 * 3 + 8, '\0');  // With room for its line breaks.
  auto size =
      base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
  size += base64_encode_blockend(text.data() + size, &state);
  text.resize(static_cast<std::size_t>(size));
  std::erase(text, '\n');
  return text;
}

}  // namespace throng::io
