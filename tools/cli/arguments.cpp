#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <map>

#include "throng/thread_pool.hpp"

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

}  // namespace

void Arguments::file(const std::string& name, std::string& path, const std::string& meaning) {
  const auto is_named = [](const std::string& given) {
    return std::string(given.empty() ? "the file's name is empty" : "");
  };
  command_.add_option(name, path, meaning)->type_name("FILE")->check(is_named);
}

void Arguments::number(const std::string& name, Number number, const std::string& meaning,
                       double low, double high) {
  const auto add = [&]<class Value>(Value* value) {
    using Type = typename Plain<Value>::Type;
    CLI::Option* option =
        command_.add_option(name, *value, meaning)
            ->type_name(std::is_integral_v<Type> ? "N" : "X")
            ->check(CLI::Range(static_cast<Type>(low), static_cast<Type>(high)).description(""));
    if constexpr (std::is_same_v<Value, Type>) option->capture_default_str();
  };
  std::visit(add, number);
}

void Arguments::text(const std::string& name, std::string& text, const std::string& kind,
                     const std::string& meaning) {
  command_.add_option(name, text, meaning)->type_name(kind);
}

void Arguments::texts(const std::string& name, std::vector<std::string>& texts,
                      const std::string& kind, const std::string& meaning) {
  command_.add_option(name, texts, meaning)
      ->type_name(kind)
      ->delimiter(',')
      ->allow_extra_args(false);
}

void Arguments::choice(const std::string& name, std::string& chosen,
                       const std::vector<std::string>& choices, const std::string& meaning) {
  command_.add_option(name, chosen, meaning)->type_name("")->check(CLI::IsMember(choices));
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
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return std::string("throng: ") + error.what() + "\nRun with --help to see the arguments.\n";
  });
  std::map<std::string, Action> actions;
  for (const Subcommand& subcommand : subcommands) {
    Arguments arguments(*app.add_subcommand(subcommand.name, subcommand.meaning));
    actions[subcommand.name] = subcommand.declare(arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_arguments;
  }
  if (!app.get_subcommands().empty()) return actions[app.get_subcommands().front()->get_name()];
  std::fputs(app.help().c_str(), stderr);
  return exit_bad_arguments;
}

}  // namespace throng::cli
