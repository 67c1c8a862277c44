#include "scene/roster.hpp"

#include <fmt/core.h>

#include "throng/io/scene.hpp"
#include "throng/io/suggest.hpp"

namespace throng::io {
namespace {

using IndexByName = std::map<std::string_view, std::uint32_t>;

IndexByName names_under(const Value& root, std::string_view key) {
  IndexByName indices;
  const std::optional<Value> list = root.find(key);
  if (!list) return indices;
  std::uint32_t index = 0;
  for (const Value& object : list->items(Scene::max_agents)) {
    const std::optional<Value> name = object.find("name");
    if (name && !name->text().empty() && !indices.emplace(name->text(), index).second) {
      name->fail("an earlier one has this name");
    }
    ++index;
  }
  return indices;
}

[[noreturn]] void refuse_name(const Value& value, const char* kind,
                              std::initializer_list<const IndexByName*> known) {
  std::vector<std::string_view> names;
  for (const IndexByName* indices : known) {
    for (const auto& entry : *indices) names.push_back(entry.first);
  }
  const std::string& name = value.text();
  const bool is_number = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  value.fail(fmt::format(
      "no {} is named \"{}\"{}", kind, shortened(name),
      is_number ? "; an index has no quotes" : did_you_mean(suggest_name(name, names))));
}

}  // namespace

Roster::Roster(const Value& root)
    : agents_(names_under(root, "agents")), groups_(names_under(root, "groups")) {}

std::uint32_t Roster::agent(const Value& value) const {
  if (!value.is_text()) return static_cast<std::uint32_t>(value.whole(0, UINT32_MAX));
  if (const auto found = agents_.find(value.text()); found != agents_.end()) return found->second;
  if (groups_.contains(value.text())) value.fail("this names a group, but one agent is needed");
  refuse_name(value, "agent", {&agents_});
}

std::uint32_t Roster::group(const Value& value) const {
  if (!value.is_text()) return static_cast<std::uint32_t>(value.whole(0, UINT32_MAX));
  if (const auto found = groups_.find(value.text()); found != groups_.end()) return found->second;
  if (agents_.contains(value.text())) value.fail(R"(this names an agent: list it under "agents")");
  refuse_name(value, "group", {&groups_});
}

bool Roster::names_group(const Value& value) const {
  if (!value.is_text()) return false;
  const bool is_agent = agents_.contains(value.text());
  const bool is_group = groups_.contains(value.text());
  if (is_agent && is_group) value.fail("an agent and a group both have this name: rename one");
  if (!is_agent && !is_group) refuse_name(value, "agent or group", {&agents_, &groups_});
  return is_group;
}

}  // namespace throng::io
