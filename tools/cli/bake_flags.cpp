#include "bake_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <type_traits>

#include "interrupt.hpp"
#include "progress.hpp"

namespace throng::cli {
namespace {

template <class Value>
using Member = io::BakeField::Member<Value>;

std::string with_dashes(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

bool is_on_by_default(Member<bool> member) { return *(io::bake_settings({}).*member); }

/// Some settings are plain words too, such as "up", and are settings only after one of these.
constexpr std::array<std::string_view, 7> words_before_settings{
    "set", "setting", "raise", "lower", "check", "and", "with"};

bool names_setting(std::string_view word, std::string_view before) {
  const auto is_it = [&](const io::BakeField& field) { return word == field.name; };
  return std::ranges::any_of(io::bake_fields(), is_it) &&
         (word.find('_') != std::string_view::npos ||
          std::ranges::count(words_before_settings, before) > 0);
}

}  // namespace

class BakeFlags::Declarer {
 public:
  Arguments& arguments;
  const io::BakeField& field;
  io::BakeSettings& numbers;
  Typed& typed;
  std::string name = with_dashes(field.name);

  void operator()(Member<bool> member) const {
    if (is_on_by_default(member)) {
      const std::string_view meaning = field.meaning;
      arguments.flag("--no-" + name, typed.flag,
                     fmt::format("Turns off: {}", meaning.substr(0, meaning.rfind(" ("))));
    } else {
      arguments.flag("--" + name, typed.flag, field.meaning);
    }
  }

  void operator()(Member<Bounds> member) const {
    arguments.box("--" + name, numbers.*member, field.meaning);
  }

  template <class Value>
  void operator()(Member<Value> member) const {
    if constexpr (std::is_enum_v<Value>) {
      arguments.choice("--" + name, typed.choice, {field.choices.begin(), field.choices.end()},
                       field.meaning);
    } else {
      arguments.number("--" + name, &(numbers.*member), field.meaning, field.low, field.high);
    }
  }
};

class BakeFlags::Reader {
 public:
  const io::BakeField& field;
  const Typed& typed;
  io::BakeSettings& settings;

  void operator()(Member<bool> member) const {
    if (typed.flag) settings.*member = !is_on_by_default(member);
  }

  template <class Value>
  void operator()([[maybe_unused]] Member<Value> member) const {
    if constexpr (std::is_enum_v<Value>) {
      const auto found = std::find(field.choices.begin(), field.choices.end(), typed.choice);
      if (found != field.choices.end()) {
        settings.*member = static_cast<Value>(found - field.choices.begin());
      }
    }
  }
};

void BakeFlags::declare(Arguments& arguments) {
  arguments.heading("Baking a level");
  for (const io::BakeField& field : io::bake_fields()) {
    std::visit(Declarer{arguments, field, numbers_, typed_.emplace_back()}, field.member);
  }
}

io::BakeSettings BakeFlags::settings() const {
  io::BakeSettings settings = numbers_;
  for (std::size_t i = 0; i < typed_.size(); ++i) {
    const io::BakeField& field = io::bake_fields()[i];
    std::visit(Reader{field, typed_[i], settings}, field.member);
  }
  return settings;
}

bool BakeFlags::any_given() const {
  const io::BakeSettings given = settings();
  return std::ranges::any_of(io::bake_fields(), [&](const io::BakeField& field) {
    return std::visit([&](auto member) { return (given.*member).has_value(); }, field.member);
  });
}

io::BakeMonitor BakeFlags::monitor(const std::string& path) {
  io::BakeMonitor monitor = bake_monitor(path);
  monitor.warn = [warn = monitor.warn](const std::string& message) { warn(in_flags(message)); };
  return monitor;
}

std::string in_flags(std::string_view message) {
  constexpr std::string_view before_value = " to ";
  std::string text;
  std::string_view before;
  while (!message.empty()) {
    // A mark between words counts as a word.
    const std::string_view word =
        message.substr(0, std::max<std::size_t>(message.find_first_of(" ,:;"), 1));
    message.remove_prefix(word.size());
    const bool is_setting = names_setting(word, before);
    text += is_setting ? "--" + with_dashes(word) : std::string(word);
    if (is_setting && message.starts_with(before_value)) {
      message.remove_prefix(before_value.size() - 1);
    }
    if (word.front() != ' ') before = word;
  }
  return text;
}

Result<io::Floor> load_floor_by_flags(const std::string& path, const io::BakeSettings& settings,
                                      const Tasks& tasks) {
  Result<io::Floor> floor = io::load_floor(path, {settings, tasks, BakeFlags::monitor(path)});
  if (floor || !floor.error().message.starts_with(path)) return floor;
  return Error{floor.error().code, path + in_flags(floor.error().message.substr(path.size()))};
}

io::BakeMonitor bake_monitor(const std::string& path) {
  const auto bar = std::make_shared<std::optional<Progress>>();
  const auto progress = [bar](std::uint32_t done, std::uint32_t total) {
    if (!*bar) bar->emplace(total, "baking");
    (*bar)->show(done);
    if (done == total) bar->reset();
    return !interrupted();
  };
  const auto warn = [path](const std::string& message) {
    fmt::print(stderr, "throng: {}: warning: {}\n", path, message);
  };
  return {progress, warn};
}

}  // namespace throng::cli
