// Names bake settings in messages, in the way in which the user gives them.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "throng/io/level.hpp"

namespace throng::io {

class SettingNames {
 public:
  /// By default, settings have the names of their fields.
  explicit SettingNames(SettingSpeller speller = {}) : speller_(std::move(speller)) {}

  std::string operator()(std::string_view setting) const {
    return speller_ ? speller_(setting, {}) : std::string(setting);
  }
  /// What follows the word "set" in advice, such as "up to z".
  std::string operator()(std::string_view setting, std::string_view value) const {
    return speller_ ? speller_(setting, value) : std::string(setting).append(" to ").append(value);
  }

 private:
  SettingSpeller speller_;
};

}  // namespace throng::io
