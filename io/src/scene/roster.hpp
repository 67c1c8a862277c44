// The names of a scene's agents and groups, by which orders and cues refer to them.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "scene/document.hpp"

namespace throng::io {

/// It is made before the rest is read, so an order may name an agent that is listed later. An index
/// is passed through unchecked.
class Roster {
 public:
  /// Refuses a name that two agents have, or two groups. The document must outlive it.
  explicit Roster(const Value& root);

  /// Each takes an index or a name.
  std::uint32_t agent(const Value& value) const;
  std::uint32_t group(const Value& value) const;
  /// For a place that takes either. Refuses a name that neither has, or both.
  bool names_group(const Value& value) const;

 private:
  using Indices = std::map<std::string_view, std::uint32_t>;

  Indices agents_;
  Indices groups_;
};

}  // namespace throng::io
