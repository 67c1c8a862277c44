#include "scene/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "files/input_file.hpp"
#include "scene/spelling.hpp"

namespace throng::io {
namespace {

using nlohmann::json;

/// A scene needs 7 levels.
constexpr std::size_t max_depth = 32;
constexpr bool allow_comments = true;
/// Of the unknown keys of one object, this many are compared with the known.
constexpr std::size_t max_guesses = 100;
/// How much of the file a message may quote.
constexpr std::size_t max_quote = 160;

Error on_line(const Error& error, std::size_t line) {
  return {error.code, fmt::format("{} (line {})", error.message, line)};
}

/// Runs over a text, and tells how far it has come, which the parser does not.
struct Tracker {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  Tracker& operator++() {
    *last_read = at++;
    return *this;
  }
  friend bool operator==(const Tracker& a, const Tracker& b) { return a.at == b.at; }

  const char* at;
  const char** last_read;
};

/// A pass that builds nothing. It finds what the parser would let by, and gives a line and a column
/// to all that the parser refuses. It can also stop at a place, to tell its line.
class SyntaxChecker : public json::json_sax_t {
 public:
  explicit SyntaxChecker(std::string_view text, std::string stop_at = {})
      : text_(text), stop_at_(std::move(stop_at)), last_read_(text.data()) {}

  Tracker begin() { return {text_.data(), &last_read_}; }
  Tracker end() { return {text_.data() + text_.size(), &last_read_}; }
  /// False if it stopped at its place.
  bool run() {
    return json::sax_parse(begin(), end(), this, json::input_format_t::json, true, allow_comments);
  }
  std::size_t line() const {
    return 1 + static_cast<std::size_t>(std::count(text_.data(), last_read_, '\n'));
  }

  bool null() override { return count_item(); }
  bool boolean(bool /*value*/) override { return count_item(); }
  bool number_integer(std::int64_t /*value*/) override { return count_item(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return count_item(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return count_item(); }
  bool string(std::string& /*value*/) override { return count_item(); }
  bool binary(json::binary_t& /*value*/) override { return count_item(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    open_.back().key = name;
    if (!open_.back().keys.insert(name).second) fail("this key comes twice", ErrorCode::bad_data);
    return goes_on();
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const json::exception& fault) override {
    const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
    const auto row = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    // The parser's message starts with a code and a place of its own.
    std::string_view cause = fault.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    const std::size_t last = before.find_last_not_of(" \t\r\n");
    if (last != std::string_view::npos && before[last] == ',' &&
        text_.find_first_of("]}", last) == before.size()) {
      cause = "JSON allows no comma after the last item";
    }
    throw Fault(
        {ErrorCode::bad_data, fmt::format("line {}, column {}: {}", row, column, shortened(cause))},
        "");
  }

 private:
  struct Container {
    std::set<std::string> keys;
    std::string key;
    std::size_t item_count = 0;
  };

  [[noreturn]] void fail(const std::string& cause, ErrorCode code) const {
    throw Fault(on_line(at_place(place(), {code, cause}), line()), "");
  }
  bool goes_on() const { return stop_at_.empty() || place() != stop_at_; }
  bool count_item() {
    if (!open_.empty()) ++open_.back().item_count;
    return goes_on();
  }
  bool enter() {
    if (!count_item()) return false;
    if (open_.size() == max_depth) {
      fail(fmt::format("nested deeper than the limit of {} levels", max_depth), ErrorCode::limit);
    }
    open_.emplace_back();
    return true;
  }
  bool leave() {
    open_.pop_back();
    return true;
  }
  std::string place() const {
    std::string path;
    for (const Container& container : open_) {
      path += container.keys.empty()
                  ? fmt::format("[{}]", container.item_count - 1)
                  : fmt::format("{}{}", path.empty() ? "" : ".", shortened(container.key));
    }
    return path;
  }

  std::string_view text_;
  std::string stop_at_;
  const char* last_read_;
  std::vector<Container> open_;
};

}  // namespace

std::string shortened(std::string_view text) {
  return std::string(text.substr(0, max_quote)) + (text.size() > max_quote ? "..." : "");
}

std::string did_you_mean(std::string_view name) {
  return name.empty() ? "" : fmt::format("; did you mean \"{}\"?", shortened(name));
}

Document::Document(std::string_view text) : text_(text) {
  SyntaxChecker checker(text);
  checker.run();
  json_ = std::make_shared<const json>(
      json::parse(checker.begin(), checker.end(), nullptr, true, allow_comments));
}

Error Document::with_line(const Fault& fault) const {
  SyntaxChecker finder(text_, fault.place);
  return fault.place.empty() || finder.run() ? fault.error : on_line(fault.error, finder.line());
}

void Value::fail(const std::string& cause, ErrorCode code) const {
  throw Fault(at_place(place_, {code, cause}), place_);
}

void Value::expected(const std::string& kind, std::string_view guess) const {
  fail(fmt::format("expected {}, but found {}{}", kind, shortened(json_->dump()),
                   did_you_mean(guess)));
}

bool Value::is_text() const { return json_->is_string(); }

bool Value::is_list() const { return json_->is_array(); }

bool Value::boolean() const {
  if (!json_->is_boolean()) expected("true or false");
  return json_->get<bool>();
}

double Value::number(double low, double high) const {
  if (!json_->is_number()) expected("a number");
  const auto value = json_->get<double>();
  if (value < low || value > high) expected(fmt::format("a number from {:g} to {:g}", low, high));
  return value;
}

std::uint64_t Value::whole(std::uint64_t low, std::uint64_t high) const {
  // Many tools write every number with a fraction. Up to here, a double holds each whole one.
  constexpr double exact = 0x1p53;
  const double real = json_->is_number() ? json_->get<double>() : -1;
  if (json_->is_number_unsigned() || (real >= 0 && real <= exact && real == std::floor(real))) {
    const auto value = json_->get<std::uint64_t>();
    if (value >= low && value <= high) return value;
  }
  expected(fmt::format("a whole number from {} to {}", low, high));
}

const std::string& Value::text() const {
  if (!json_->is_string()) expected("a text in quotes");
  return json_->get_ref<const std::string&>();
}

Vec3 Value::point() const {
  if (!json_->is_array() || json_->size() != 3) expected("a point [x, y, z]");
  const std::vector<Value> parts = items(3);
  Vec3 point;
  parts[0].read(point.x);
  parts[1].read(point.y);
  parts[2].read(point.z);
  return point;
}

std::uint32_t Value::choice(const std::vector<std::string_view>& names) const {
  const auto found = std::find(names.begin(), names.end(), text());
  if (found == names.end()) {
    expected(shortened(fmt::format("one of \"{}\"", fmt::join(names, "\", \""))),
             suggest_name(text(), names));
  }
  return static_cast<std::uint32_t>(found - names.begin());
}

std::vector<Value> Value::items(std::size_t limit) const {
  if (!json_->is_array()) expected("a list");
  if (json_->size() > limit) {
    fail(fmt::format("it has {} items, but the limit is {}", json_->size(), limit),
         ErrorCode::limit);
  }
  std::vector<Value> found;
  found.reserve(json_->size());
  for (const json& item : *json_) {
    found.emplace_back(item, fmt::format("{}[{}]", place_, found.size()));
  }
  return found;
}

Value Value::member(std::string_view key, const json& json) const {
  return {json, place_ + (place_.empty() ? "" : ".") + shortened(key)};
}

std::vector<std::pair<std::string_view, Value>> Value::members() const {
  if (!json_->is_object()) expected("an object");
  std::vector<std::pair<std::string_view, Value>> found;
  for (const auto& [key, value] : json_->get_ref<const json::object_t&>()) {
    found.emplace_back(key, member(key, value));
  }
  return found;
}

std::optional<Value> Value::find(std::string_view key) const {
  if (!json_->is_object()) expected("an object");
  const auto found = json_->find(key);
  if (found == json_->end()) return std::nullopt;
  return member(key, *found);
}

Value Value::require(std::string_view key) const {
  std::optional<Value> found = find(key);
  if (found) return std::move(*found);
  refuse_slips_for({key});
  fail(fmt::format("the key \"{}\" is missing", key));
}

void Value::refuse_slips_for(const std::vector<std::string_view>& keys) const {
  for (const auto& [name, value] : members()) {
    const std::string_view meant = misspelt_name(name, keys);
    if (!meant.empty()) value.fail("unknown key" + did_you_mean(meant));
  }
}

Keys& Keys::on(std::string_view name, Reader reader) {
  readers_.emplace_back(name, std::move(reader));
  return *this;
}

bool Keys::has(std::string_view name) const {
  return std::ranges::any_of(readers_, [&](const auto& entry) { return entry.first == name; });
}

void Keys::check(const Value& object) const {
  std::vector<std::string_view> known;
  known.reserve(readers_.size());
  for (const auto& entry : readers_) known.push_back(entry.first);
  auto unknown = object.members();
  std::erase_if(unknown, [&](const auto& member) { return has(member.first); });
  if (unknown.empty()) return;
  const auto suspects = std::span(unknown).first(std::min(unknown.size(), max_guesses));
  const auto refuse_guessed = [&](auto guess) {
    for (const auto& [name, value] : suspects) {
      const std::string_view meant = guess(name, known);
      if (!meant.empty()) value.fail("unknown key" + did_you_mean(meant));
    }
  };
  // The options of a misspelt order are unknown too, but the order is what to mend.
  refuse_guessed(misspelt_name);
  for (const auto& [name, value] : suspects) {
    const std::string cause = explainer_ != nullptr ? explainer_(name) : "";
    if (!cause.empty()) value.fail(cause);
  }
  refuse_guessed(suggest_name);
  unknown.front().second.fail(
      fmt::format("unknown key; the keys here are {}", fmt::join(known, ", ")));
}

void Keys::read(const Value& object) const {
  check(object);
  for (const auto& [name, reader] : readers_) {
    if (!reader) continue;
    if (const std::optional<Value> value = object.find(name)) reader(*value);
  }
}

}  // namespace throng::io
