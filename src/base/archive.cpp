#include "base/archive.hpp"

#include "base/checksum.hpp"

namespace throng {

void Writer::feed(Checksum& sum) {
  flush();
  sum_ = &sum;
  sum_start_ = passed_on_;
}

std::span<std::byte> Writer::finish() {
  flush();
  sum_ = nullptr;
  return written();
}

std::span<std::byte> Writer::written() const {
  if (growing_ != nullptr) return std::span(*growing_).last(passed_on_);
  return fixed_.first(passed_on_ <= fixed_.size() ? passed_on_ : 0);
}

void Writer::flush() { append(std::span(batch_).first(std::exchange(gathered_, 0))); }

void Writer::pass_on(const void* data, std::size_t size) {
  // In bytes. A piece is still in the second cache when it is summed, and smaller copies are
  // slower.
  constexpr std::size_t piece = std::size_t{128} * 1024;
  flush();
  const std::span whole(static_cast<const std::byte*>(data), size);
  for (std::size_t at = 0; at < size; at += piece) {
    append(whole.subspan(at, std::min(piece, size - at)));
  }
}

void Writer::append(std::span<const std::byte> more) {
  if (growing_ != nullptr) {
    growing_->insert(growing_->end(), more.begin(), more.end());
  } else if (passed_on_ < fixed_.size()) {
    const std::span<std::byte> room = fixed_.subspan(passed_on_);
    std::memcpy(room.data(), more.data(), std::min(more.size(), room.size()));
  }
  passed_on_ += more.size();
  if (sum_ != nullptr && !written().empty()) sum_->catch_up(written().subspan(sum_start_));
}

}  // namespace throng
