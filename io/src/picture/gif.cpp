#include "picture/gif.hpp"

#include <algorithm>
#include <cmath>

namespace throng::io {
namespace {

constexpr std::uint8_t unseen = 255;
/// Colours that agree in this many bits of each channel are taken as one.
constexpr unsigned channel_bits = 7;
/// In hundredths of a second. Browsers stretch a shorter delay to ten.
constexpr long shortest_delay = 2;

float squared_distance(Colour a, Colour b) {
  const Colour gap{a.red - b.red, a.green - b.green, a.blue - b.blue};
  return gap.red * gap.red + gap.green * gap.green + gap.blue * gap.blue;
}

}  // namespace

Gif::Gif(int width, int height, std::vector<Colour> palette)
    : palette_(std::move(palette)),
      nearest_(std::size_t{1} << 3 * channel_bits, unseen),
      encoder_(nullptr, cgif_close) {
  std::vector<std::uint8_t> table = to_bytes(palette_);
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.pContext = &bytes_;
  config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return 0;
  };
  encoder_.reset(cgif_newgif(&config));
}

std::uint8_t Gif::index_of(Colour colour) {
  const auto coarse = [](float channel) {
    return static_cast<unsigned>(static_cast<int>(channel)) >> (8 - channel_bits);
  };
  std::uint8_t& index = nearest_[coarse(colour.red) << 2 * channel_bits |
                                 coarse(colour.green) << channel_bits | coarse(colour.blue)];
  if (index != unseen) return index;
  const auto nearest = std::ranges::min_element(
      palette_, {}, [&](Colour entry) { return squared_distance(entry, colour); });
  index = static_cast<std::uint8_t>(nearest - palette_.begin());
  return index;
}

void Gif::add(const Canvas& canvas, double seconds) {
  if (!encoder_) return;
  std::vector<std::uint8_t> indices(canvas.pixels().size());
  std::ranges::transform(canvas.pixels(), indices.begin(),
                         [this](Colour colour) { return index_of(colour); });
  CGIF_FrameConfig frame{};
  frame.pImageData = indices.data();
  frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  frame.delay = static_cast<std::uint16_t>(std::max(std::lround(100 * seconds), shortest_delay));
  if (cgif_addframe(encoder_.get(), &frame) != CGIF_OK) encoder_.reset();
}

Result<std::string> Gif::finish() {
  if (encoder_ && cgif_close(encoder_.release()) == CGIF_OK) return std::move(bytes_);
  return Error{ErrorCode::limit, "there is not enough memory for the GIF"};
}

}  // namespace throng::io
