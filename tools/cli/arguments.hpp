// Declaring a subcommand's arguments. It keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "throng/types.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace throng::cli {

/// A name without dashes is positional. The values must outlive the parsing.
class Arguments {
 public:
  using Number = std::variant<std::uint32_t*, float*, double*, std::optional<std::uint32_t>*,
                              std::optional<float>*, std::optional<double>*>;

  explicit Arguments(CLI::App& command) : command_(command) {}

  void file(const std::string& name, std::string& path, const std::string& meaning);
  void number(const std::string& name, Number number, const std::string& meaning, double low,
              double high);
  void text(const std::string& name, std::string& text, const std::string& kind,
            const std::string& meaning);
  /// Given several times, or once with commas.
  void texts(const std::string& name, std::vector<std::string>& texts, const std::string& kind,
             const std::string& meaning);
  void choice(const std::string& name, std::string& chosen, const std::vector<std::string>& choices,
              const std::string& meaning);
  /// Its lowest corner and then its highest, as six numbers with commas.
  void box(const std::string& name, std::optional<Bounds>& box, const std::string& meaning);
  void flag(const std::string& name, bool& on, const std::string& meaning);
  void threads(std::uint32_t& count);

  void require(const std::string& name);
  /// The first may be given only with the second.
  void needs(const std::string& name, const std::string& other);
  /// The help lists the arguments that follow under this heading.
  void heading(const std::string& title);

 private:
  CLI::App& command_;
};

/// Does a subcommand's work, once its arguments have been parsed.
using Action = std::function<Status()>;

struct Subcommand {
  const char* name = "";
  const char* meaning = "";
  Action (*declare)(Arguments& arguments) = nullptr;
};

/// The action that the command line asks for, or else the exit code, after a message or the help.
std::variant<Action, int> parse(std::span<const Subcommand> subcommands, int argc, char** argv);

}  // namespace throng::cli
