// JSON values that know their place in the file, and tables of the keys that an object may have.
//
// Faults are thrown as `Fault`, and become return values in `read_scene`.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

struct Fault : std::exception {
  Fault(Error cause, std::string value) : error(std::move(cause)), place(std::move(value)) {}
  const char* what() const noexcept override { return error.message.c_str(); }

  Error error;
  std::string place;  ///< Of the value at fault, if its line has yet to be found.
};

/// As much of a text from the file as a message may quote.
std::string shortened(std::string_view text);
/// The end of a message. Empty for an empty name.
std::string did_you_mean(std::string_view name);

/// Each accessor throws unless the value is of its kind.
class Value {
 public:
  Value(const nlohmann::json& json, std::string place) : json_(&json), place_(std::move(place)) {}

  /// The path from the root, such as `agents[3].goal`.
  const std::string& place() const { return place_; }
  [[noreturn]] void fail(const std::string& cause, ErrorCode code = ErrorCode::bad_data) const;
  /// The value of a call that was made on this value's behalf.
  template <class T>
  T take(Result<T> result) const {
    if (!result) fail(result.error().message, result.error().code);
    return std::move(result).value();
  }

  bool is_text() const;
  bool is_list() const;

  bool boolean() const;
  double number(double low = -max_coordinate, double high = max_coordinate) const;
  std::uint64_t whole(std::uint64_t low, std::uint64_t high) const;
  const std::string& text() const;
  Vec3 point() const;
  /// The index of this text among `names`.
  std::uint32_t choice(const std::vector<std::string_view>& names) const;

  std::vector<Value> items(std::size_t limit) const;
  std::vector<std::pair<std::string_view, Value>> members() const;
  std::optional<Value> find(std::string_view key) const;
  Value require(std::string_view key) const;
  /// For an object that lacks all of `keys`: refuses a key of its own that is a typo for one.
  void refuse_slips_for(const std::vector<std::string_view>& keys) const;

  void read(bool& target) const { target = boolean(); }
  void read(float& target) const { target = static_cast<float>(number()); }
  void read(std::uint32_t& target) const {
    target = static_cast<std::uint32_t>(whole(0, UINT32_MAX));
  }
  void read(std::uint64_t& target) const { target = whole(0, UINT64_MAX); }
  void read(Vec3& target) const { target = point(); }

 private:
  [[noreturn]] void expected(const std::string& kind, std::string_view guess = {}) const;
  Value member(std::string_view key, const nlohmann::json& json) const;

  const nlohmann::json* json_;
  std::string place_;
};

/// Parsed text. Comments are allowed, and a key that comes twice is a fault.
class Document {
 public:
  explicit Document(std::string_view text);
  Value root() const { return {*json_, ""}; }
  /// The fault's error, with its line. It goes through the text again, which must still be there.
  Error with_line(const Fault& fault) const;

 private:
  std::string_view text_;
  std::shared_ptr<const nlohmann::json> json_;
};

/// The keys that one object may have, each bound to what reads it. Several parts of the reader
/// can add theirs to one table.
class Keys {
 public:
  using Reader = std::function<void(const Value&)>;
  /// Why a key that is right elsewhere is wrong here. Empty for any other.
  using Explainer = std::string (*)(std::string_view name);

  Keys& on(std::string_view name, Reader reader);
  template <class T>
  Keys& field(std::string_view name, T& target) {
    return on(name, [&target](const Value& value) { value.read(target); });
  }
  /// Allows a key that the caller reads for itself.
  Keys& allow(std::string_view name) { return on(name, nullptr); }
  void explain_with(Explainer explainer) { explainer_ = explainer; }

  bool has(std::string_view name) const;
  /// Refuses any key that is not in the table.
  void check(const Value& object) const;
  /// Checks the keys, then reads them in the table's order.
  void read(const Value& object) const;

 private:
  std::vector<std::pair<std::string_view, Reader>> readers_;
  Explainer explainer_ = nullptr;
};

/// Reads one of these names as the enumerator with its number.
template <class Enum>
Keys::Reader one_of(Enum& target, std::vector<std::string_view> names) {
  return [&target, choices = std::move(names)](const Value& value) {
    target = static_cast<Enum>(value.choice(choices));
  };
}

}  // namespace throng::io
