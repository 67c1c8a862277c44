#include "picture/canvas.hpp"

// Static, so that a game's own copy of stb does not clash with this one.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::io {
namespace {

constexpr float font_scale = 2;
constexpr int channels = 3;

/// The first pixel whose centre is at or past `edge`, within a side of `size` pixels.
int first_from(float edge, int size) {
  return static_cast<int>(std::clamp(std::ceil(edge - 0.5F), 0.0F, static_cast<float>(size)));
}

float centre_of(int pixel) { return static_cast<float>(pixel) + 0.5F; }

std::string printable(std::string text) {
  const auto is_foreign = [](char letter) { return letter < ' ' || letter > '~'; };
  std::replace_if(text.begin(), text.end(), is_foreign, '?');
  return text;
}

}  // namespace

Colour mix(Colour from, Colour to, float share) {
  return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
          from.blue + (to.blue - from.blue) * share};
}

std::vector<std::uint8_t> to_bytes(std::span<const Colour> colours) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(colours.size() * channels);
  for (const Colour& colour : colours) {
    for (const float channel : {colour.red, colour.green, colour.blue}) {
      bytes.push_back(static_cast<std::uint8_t>(std::lround(channel)));
    }
  }
  return bytes;
}

Canvas::Canvas(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(index(0, height), background) {}

std::size_t Canvas::index(int x, int y) const {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) +
         static_cast<std::size_t>(x);
}

void Canvas::polygon(std::span<const Pixel> corners, Colour colour) {
  if (corners.empty()) return;
  const auto [top, bottom] = std::minmax_element(corners.begin(), corners.end(),
                                                 [](Pixel a, Pixel b) { return a.y < b.y; });
  for (int y = first_from(top->y, height_); y < first_from(bottom->y, height_); ++y) {
    auto left = static_cast<float>(width_);
    float right = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      // Always from the top, so that both polygons at an edge round it alike.
      Pixel a = corners[i];
      Pixel b = corners[(i + 1) % corners.size()];
      if (a.y > b.y) std::swap(a, b);
      if (centre_of(y) < a.y || centre_of(y) >= b.y) continue;
      const float x = a.x + (b.x - a.x) * (centre_of(y) - a.y) / (b.y - a.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    for (int x = first_from(left, width_); x < first_from(right, width_); ++x) {
      pixels_[index(x, y)] = colour;
    }
  }
}

void Canvas::rectangle(Pixel low, Pixel high, Colour colour) {
  polygon(std::array<Pixel, 4>{{low, {high.x, low.y}, high, {low.x, high.y}}}, colour);
}

/// Calls `visit(index, share)` for each pixel that a line covers a share of.
template <class Visit>
void Canvas::cover(Pixel from, Pixel to, float thickness, Visit visit) const {
  const float reach = thickness / 2 + 0.5F;
  const Pixel way{to.x - from.x, to.y - from.y};
  const float length_squared = std::max(way.x * way.x + way.y * way.y, 1e-12F);
  const int left = first_from(std::min(from.x, to.x) - reach, width_);
  const int right = first_from(std::max(from.x, to.x) + reach, width_);
  const int bottom = first_from(std::max(from.y, to.y) + reach, height_);
  for (int y = first_from(std::min(from.y, to.y) - reach, height_); y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Pixel offset{centre_of(x) - from.x, centre_of(y) - from.y};
      const float along =
          std::clamp((offset.x * way.x + offset.y * way.y) / length_squared, 0.0F, 1.0F);
      const Pixel gap{offset.x - way.x * along, offset.y - way.y * along};
      const float share = reach - std::sqrt(gap.x * gap.x + gap.y * gap.y);
      if (share > 0) visit(index(x, y), std::min(share, 1.0F));
    }
  }
}

void Canvas::line(Pixel from, Pixel to, float thickness, Colour colour, float opacity) {
  cover(from, to, thickness, [&](std::size_t pixel, float share) {
    pixels_[pixel] = mix(pixels_[pixel], colour, share * opacity);
  });
}

void Canvas::polyline(std::span<const Pixel> points, float thickness, Colour colour,
                      float opacity) {
  coverage_.resize(pixels_.size());
  std::vector<std::size_t> touched;
  for (std::size_t i = 1; i < points.size(); ++i) {
    cover(points[i - 1], points[i], thickness, [&](std::size_t pixel, float share) {
      if (coverage_[pixel] == 0) touched.push_back(pixel);
      coverage_[pixel] = std::max(coverage_[pixel], share);
    });
  }
  for (const std::size_t pixel : touched) {
    pixels_[pixel] = mix(pixels_[pixel], colour, coverage_[pixel] * opacity);
    coverage_[pixel] = 0;
  }
}

void Canvas::disc(Pixel centre, float radius, Colour colour) {
  line(centre, centre, 2 * radius, colour);
}

void Canvas::paste(const Canvas& other, int left, int top) {
  for (int y = 0; y < other.height_; ++y) {
    std::copy_n(&other.pixels_[other.index(0, y)], other.width_, &pixels_[index(left, top + y)]);
  }
}

void Canvas::text(Pixel top_left, const std::string& text, Colour colour) {
  // The font gives each stroke of a letter as a rectangle of four such corners.
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t most_strokes_in_a_letter = 16;
  std::string letters = printable(text);
  std::vector<std::array<Corner, 4>> strokes(letters.size() * most_strokes_in_a_letter);
  const int count = stb_easy_font_print(0, 0, letters.data(), nullptr, strokes.data(),
                                        static_cast<int>(std::span(strokes).size_bytes()));
  const auto place = [&](const Corner& corner) {
    return Pixel{top_left.x + corner.x * font_scale, top_left.y + corner.y * font_scale};
  };
  for (const auto& stroke : std::span(strokes).first(static_cast<std::size_t>(count))) {
    rectangle(place(stroke[0]), place(stroke[2]), colour);
  }
}

void Canvas::text_before(Pixel top_right, const std::string& text, Colour colour) {
  this->text({top_right.x - text_width(text), top_right.y}, text, colour);
}

float Canvas::text_width(const std::string& text) {
  return static_cast<float>(stb_easy_font_width(printable(text).data())) * font_scale;
}

Result<std::string> Canvas::png() const {
  const std::vector<std::uint8_t> bytes = to_bytes(pixels_);
  std::string file;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data),
                                              static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &file, width_, height_, channels, bytes.data(), 0) == 0) {
    return Error{ErrorCode::limit, "there is not enough memory for the picture"};
  }
  return file;
}

}  // namespace throng::io
