// How the messages of a bake name its settings.
#include <gtest/gtest.h>

#include <algorithm>

#include "io/scratch.hpp"
#include "throng/io/level.hpp"

namespace throng::test {
namespace {

/// As an editor might label its fields. It also checks that each name is a setting's.
std::string spell_in_brackets(std::string_view name, std::string_view value) {
  EXPECT_EQ(std::ranges::count(io::bake_fields(), name, &io::BakeField::name), 1) << name;
  std::string text = std::string("[").append(name).append("]");
  return value.empty() ? text : text.append(" = ").append(value);
}

/// A square whose up axis is Z, and whose corners run clockwise.
constexpr std::string_view upright_square = "v 0 0 0\nv 0 9 0\nv 9 9 0\nv 9 0 0\nf 1 2 3 4\n";

TEST(SettingNames, AreThoseOfTheFieldsByDefault) {
  EXPECT_TRUE(
      refused(io::bake(*io::read_level(upright_square)), "set up to z and winding to clockwise"));
}

TEST(SettingNames, ErrorsUseTheHostsSpelling) {
  const io::BakeMonitor monitor{.spell_setting = spell_in_brackets};
  EXPECT_TRUE(refused(io::bake(*io::read_level(upright_square), {}, {}, monitor),
                      "set [up] = z and [winding] = clockwise"));
  const io::Level level = *io::read_level(yard);
  const auto bake = [&](const io::BakeSettings& settings) {
    return io::bake(level, settings, {}, monitor);
  };
  EXPECT_TRUE(refused(bake({.max_slope = 100.0F}), "[max_slope] is 100"));
  EXPECT_TRUE(refused(bake({.agent_radius = 12.0F}),
                      "lower [agent_radius], set [scale], or set [as_navmesh]"));
  EXPECT_TRUE(refused(bake({.agent_radius = 3.0F, .cell_size = 0.01F}), "raise [cell_size]"));
  EXPECT_TRUE(refused(bake({.cell_height = 2.0F}), "change [cell_height]"));
  EXPECT_TRUE(refused(bake({.tile_size = 2U}), "[tile_size] is 2"));
  EXPECT_TRUE(refused(bake({.tile_size = 0U, .scale = 1000.0F}),
                      "raise [cell_size], or give a [tile_size]"));
  EXPECT_TRUE(
      refused(bake({.tile_size = 8U, .scale = 100.0F}), "set [scale], or raise [tile_size]"));
}

TEST(SettingNames, WarningsUseTheHostsSpelling) {
  std::string warnings;
  const io::BakeMonitor monitor{.warn = [&](const std::string& message) { warnings += message; },
                                .spell_setting = spell_in_brackets};
  EXPECT_TRUE(
      io::bake(*io::read_level(yard), {.max_slope = 30.0F, .as_navmesh = true}, {}, monitor));
  EXPECT_EQ(warnings, "the setting [max_slope] has no use with [as_navmesh]");
}

}  // namespace
}  // namespace throng::test
