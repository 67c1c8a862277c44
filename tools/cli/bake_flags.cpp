#include "bake_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <type_traits>

#include "interrupt.hpp"
#include "progress.hpp"
#include "terminal.hpp"

namespace throng::cli {
namespace {

template <class Value>
using Member = io::BakeField::Member<Value>;

bool is_on_by_default(Member<bool> member) { return *(io::bake_settings({}).*member); }

/// Such as "--cell-size". A setting that is on by default has a flag that turns it off.
std::string flag_of(const io::BakeField& field) {
  const auto* toggle = std::get_if<Member<bool>>(&field.member);
  std::string name = field.name;
  std::ranges::replace(name, '_', '-');
  return (toggle != nullptr && is_on_by_default(*toggle) ? "--no-" : "--") + name;
}

std::string spell_as_flag(std::string_view name, std::string_view value) {
  const std::span<const io::BakeField> fields = io::bake_fields();
  const auto field = std::ranges::find(fields, name, &io::BakeField::name);
  const std::string flag = field != fields.end() ? flag_of(*field) : std::string(name);
  return value.empty() ? flag : fmt::format("{} {}", flag, value);
}

}  // namespace

class BakeFlags::Declarer {
 public:
  Arguments& arguments;
  const io::BakeField& field;
  io::BakeSettings& numbers;
  Typed& typed;
  std::string name = flag_of(field);

  void operator()(Member<bool> member) const {
    const std::string effect = is_on_by_default(member) ? "Turns off: " : "";
    arguments.flag(name, typed.flag, effect + field.meaning);
  }

  void operator()(Member<Bounds> member) const {
    arguments.box(name, numbers.*member, field.meaning);
  }

  template <class Value>
  void operator()(Member<Value> member) const {
    if constexpr (std::is_enum_v<Value>) {
      arguments.choice(name, typed.choice, {field.choices.begin(), field.choices.end()},
                       field.meaning);
    } else {
      arguments.number(name, &(numbers.*member), field.meaning, field.low, field.high);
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
  monitor.spell_setting = spell_as_flag;
  return monitor;
}

Result<io::Floor> load_floor_by_flags(const std::string& path, const io::BakeSettings& settings,
                                      const Tasks& tasks) {
  return io::load_floor(path, {settings, tasks, BakeFlags::monitor(path)});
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
    complain(fmt::format("{}: warning: {}", path, message));
  };
  return {progress, warn};
}

}  // namespace throng::cli
