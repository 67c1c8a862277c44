#include "bake_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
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

Result<Bounds> read_box(const std::vector<std::string>& words) {
  std::array<float, 6> numbers{};
  bool valid = words.size() == numbers.size();
  for (std::size_t i = 0; valid && i < numbers.size(); ++i) {
    const char* const end = words[i].data() + words[i].size();
    const auto [stop, fault] = std::from_chars(words[i].data(), end, numbers[i]);
    valid = fault == std::errc{} && stop == end;
  }
  if (!valid) {
    return Error{ErrorCode::invalid_argument, "--bounds takes six numbers, like -9,0,-9,9,5,9"};
  }
  return Bounds{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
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

  void operator()(Member<Bounds> /*member*/) const {
    arguments.texts("--" + name, typed.numbers, "X,Y,Z,X,Y,Z", field.meaning);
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

  Status operator()(Member<bool> member) const {
    if (typed.flag) settings.*member = !is_on_by_default(member);
    return {};
  }

  Status operator()(Member<Bounds> member) const {
    if (typed.numbers.empty()) return {};
    const Result<Bounds> box = read_box(typed.numbers);
    if (!box) return box.error();
    settings.*member = *box;
    return {};
  }

  template <class Value>
  Status operator()([[maybe_unused]] Member<Value> member) const {
    if constexpr (std::is_enum_v<Value>) {
      const auto found = std::find(field.choices.begin(), field.choices.end(), typed.choice);
      if (found != field.choices.end()) {
        settings.*member = static_cast<Value>(found - field.choices.begin());
      }
    }
    return {};
  }
};

void BakeFlags::declare(Arguments& arguments) {
  arguments.heading("Baking a level");
  for (const io::BakeField& field : io::bake_fields()) {
    std::visit(Declarer{arguments, field, numbers_, typed_.emplace_back()}, field.member);
  }
}

Result<io::BakeSettings> BakeFlags::settings() const {
  io::BakeSettings settings = numbers_;
  for (std::size_t i = 0; i < typed_.size(); ++i) {
    const io::BakeField& field = io::bake_fields()[i];
    const Status status = std::visit(Reader{field, typed_[i], settings}, field.member);
    if (!status) return status.error();
  }
  return settings;
}

bool BakeFlags::any_given() const {
  const Result<io::BakeSettings> given = settings();
  const auto is_given = [&](const io::BakeField& field) {
    return std::visit([&](auto member) { return ((*given).*member).has_value(); }, field.member);
  };
  return !given || std::any_of(io::bake_fields().begin(), io::bake_fields().end(), is_given);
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
