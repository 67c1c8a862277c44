#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "terminal.hpp"
#include "throng/io/suggest.hpp"
#include "throng/thread_pool.hpp"
#include "values.hpp"

namespace throng::cli {
namespace {

constexpr int exit_bad_arguments = 2;

template <class Value>
struct Plain {
  using Type = Value;
};
template <class Value>
struct Plain<std::optional<Value>> {
  using Type = Value;
};

template <class Value>
std::string fault_of(const Result<Value>& result) {
  return result ? "" : result.error().message;
}

/// CLI11 would read 010 as octal, so it is handed the number in a plain form.
CLI::Validator number_between(double low, double high, bool whole) {
  const auto rewrite = [=](std::string& typed) {
    const Result<double> number = (whole ? read_whole_number : read_number)(typed, low, high);
    if (number) typed = whole ? std::to_string(std::llround(*number)) : fmt::format("{}", *number);
    return fault_of(number);
  };
  return {rewrite, ""};
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const std::vector<std::string_view> views(names.begin(), names.end());
  const std::string_view meant = io::suggest_name(typed, views);
  return meant.empty() ? "" : fmt::format("; did you mean {}?", meant);
}

std::string about_stray_flag(const CLI::App& command, const std::string& word) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  const std::string flag = word.substr(0, word.find('='));
  return fmt::format("unknown flag {}{}", flag, suggestion(flag, flags));
}

/// Explains the first word that nothing took. Empty if there is none.
std::string about_stray_word(const CLI::App& app, const std::vector<std::string>& commands) {
  std::vector<std::string> words = app.remaining(true);
  std::erase(words, "--");
  if (words.empty()) return {};
  const std::string& word = words.front();
  const bool has_command = !app.get_subcommands().empty();
  if (word.starts_with('-')) {
    if (app.remaining_size() == 0) return about_stray_flag(*app.get_subcommands().front(), word);
    return has_command ? word + " must come after the command" : about_stray_flag(app, word);
  }
  if (has_command) return fmt::format("\"{}\" is one argument too many", word);
  const std::string guess = suggestion(word, commands);
  return fmt::format(
      "unknown command \"{}\"{}", word,
      guess.empty() ? fmt::format("; the commands are {}", fmt::join(commands, ", ")) : guess);
}

/// Last first, as CLI11 takes them. "help run" stands for "run --help".
std::vector<std::string> words_to_parse(int argc, char** argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::ranges::reverse(words);
  return words;
}

}  // namespace

void Arguments::file(const std::string& name, std::string& path, const std::string& meaning) {
  command_.add_option(name, path, meaning)->type_name("FILE")->check(fault_of_file_name);
}

void Arguments::number(const std::string& name, Number number, const std::string& meaning,
                       double low, double high) {
  const auto add = [&]<class Value>(Value* value) {
    using Type = typename Plain<Value>::Type;
    CLI::Option* option = command_.add_option(name, *value, meaning)
                              ->type_name(std::is_integral_v<Type> ? "N" : "X")
                              ->transform(number_between(low, high, std::is_integral_v<Type>));
    if constexpr (std::is_same_v<Value, Type>) option->capture_default_str();
  };
  std::visit(add, number);
}

void Arguments::text(const std::string& name, std::string& text, const std::string& kind,
                     const std::string& meaning) {
  command_.add_option(name, text, meaning)->type_name(kind)->check(fault_of_text);
}

void Arguments::texts(const std::string& name, std::vector<std::string>& texts,
                      const std::string& kind, const std::string& meaning) {
  command_.add_option(name, texts, meaning)
      ->type_name(kind)
      ->check(fault_of_text)
      ->delimiter(',')
      ->allow_extra_args(false);
}

void Arguments::choice(const std::string& name, std::string& chosen,
                       const std::vector<std::string>& choices, const std::string& meaning) {
  command_.add_option(name, chosen, meaning)->type_name("")->check(CLI::IsMember(choices));
}

void Arguments::box(const std::string& name, std::optional<Bounds>& box,
                    const std::string& meaning) {
  const auto take = [&box](const std::string& typed) { box = *read_box(typed); };
  command_.add_option_function<std::string>(name, take, meaning)
      ->type_name("X,Y,Z,X,Y,Z")
      ->check([](const std::string& typed) { return fault_of(read_box(typed)); });
}

void Arguments::flag(const std::string& name, bool& on, const std::string& meaning) {
  command_.add_flag(name, on, meaning);
}

void Arguments::threads(std::uint32_t& count) {
  number("--threads", &count, "Threads to use; 0 is one for each core", 0, ThreadPool::max_threads);
}

void Arguments::require(const std::string& name) { command_.get_option(name)->required(); }

void Arguments::needs(const std::string& name, const std::string& other) {
  command_.get_option(name)->needs(command_.get_option(other));
}

void Arguments::heading(const std::string& title) { command_.option_defaults()->group(title); }

std::variant<Action, int> parse(std::span<const Subcommand> subcommands, int argc, char** argv) {
  CLI::App app("Throng moves crowds over navmeshes.", "throng");
  app.set_version_flag("--version", "throng " THRONG_VERSION);
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  std::map<std::string, Action> actions;
  for (const Subcommand& subcommand : subcommands) {
    Arguments arguments(*app.add_subcommand(subcommand.name, subcommand.meaning));
    actions[subcommand.name] = subcommand.declare(arguments);
    names.emplace_back(subcommand.name);
  }
  try {
    app.parse(words_to_parse(argc, argv));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    const std::string stray = about_stray_word(app, names);
    const bool is_of_a_value = dynamic_cast<const CLI::ValidationError*>(&error) != nullptr;
    complain(stray.empty() || is_of_a_value ? error.what() : stray);
    std::fputs("Run with --help to see the arguments.\n", stderr);
    return exit_bad_arguments;
  }
  if (!app.get_subcommands().empty()) return actions[app.get_subcommands().front()->get_name()];
  std::fputs(app.help().c_str(), stderr);
  return exit_bad_arguments;
}

}  // namespace throng::cli
