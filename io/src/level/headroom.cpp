#include "level/headroom.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>

namespace throng::io {
namespace {

/// In agent heights. Polygons end where the ceiling passes one of these, and one above the last
/// sets no limit.
constexpr std::array<float, 6> ceiling_bands{1.25F, 1.5F, 2, 2.5F, 3, 4};
/// Recast counts the cells over a span up to this.
constexpr unsigned char open_sky = 0xff;

/// A body reaches under a ceiling before its centre does, so each cell takes its neighbours' least.
std::vector<unsigned char> spread_once(const rcCompactHeightfield& open,
                                       const std::vector<unsigned char>& clearances) {
  std::vector<unsigned char> spread = clearances;
  for (int column = 0; column < open.width * open.height; ++column) {
    const rcCompactCell cell = open.cells[column];
    for (std::size_t span = cell.index; span < std::size_t{cell.index} + cell.count; ++span) {
      for (int way = 0; way < 4 && clearances[span] != open_sky; ++way) {
        const int layer = rcGetCon(open.spans[span], way);
        if (layer == RC_NOT_CONNECTED) continue;
        const int beside = column + rcGetDirOffsetX(way) + rcGetDirOffsetY(way) * open.width;
        unsigned char& other = spread[open.cells[beside].index + static_cast<std::size_t>(layer)];
        other = std::min(other, clearances[span]);
      }
    }
  }
  return spread;
}

}  // namespace

void TileHeadroom::split_labels(const rcConfig& config, rcCompactHeightfield& open) {
  const auto band_of = [&](unsigned char cells) {
    const float heights = static_cast<float>(cells) / static_cast<float>(config.walkableHeight);
    return std::ranges::upper_bound(ceiling_bands, heights) - ceiling_bands.begin();
  };
  std::iota(labels_before_.begin(), labels_before_.end(), 0);
  std::array<bool, 256> is_taken{true};
  clearances_.assign(static_cast<std::size_t>(open.spanCount), open_sky);
  bool has_ceiling = false;
  for (std::size_t span = 0; span < clearances_.size(); ++span) {
    is_taken[open.areas[span]] = true;
    // The floor is rounded up, by about one cell.
    const auto cells = static_cast<unsigned char>(std::min(open.spans[span].h + 1, int{open_sky}));
    if (open.areas[span] == RC_NULL_AREA || band_of(cells) == std::ssize(ceiling_bands)) continue;
    clearances_[span] = cells;
    has_ceiling = true;
  }
  if (!has_ceiling) return;
  for (int step = 0; step < config.walkableRadius; ++step)
    clearances_ = spread_once(open, clearances_);

  std::vector<unsigned char> free_labels;
  for (std::size_t label = 0; label < is_taken.size(); ++label) {
    if (!is_taken[label]) free_labels.push_back(static_cast<unsigned char>(label));
  }
  // If the labels run out, a region is as low as its lowest part.
  std::map<std::pair<unsigned char, std::ptrdiff_t>, unsigned char> new_labels;
  for (std::size_t span = 0; span < clearances_.size(); ++span) {
    unsigned char& label = open.areas[span];
    if (label == RC_NULL_AREA || clearances_[span] == open_sky) continue;
    const auto [entry, is_new] = new_labels.try_emplace({label, band_of(clearances_[span])}, label);
    if (is_new && !free_labels.empty()) {
      entry->second = free_labels.back();
      labels_before_[free_labels.back()] = label;
      free_labels.pop_back();
    }
    label = entry->second;
  }
}

std::vector<float> TileHeadroom::of_polygons(const rcCompactHeightfield& open,
                                             const rcPolyMesh& mesh, float least) const {
  std::vector<unsigned char> by_region(std::size_t{open.maxRegions} + 1, open_sky);
  std::vector<unsigned char> by_label(labels_before_.size(), open_sky);
  for (std::size_t span = 0; span < clearances_.size(); ++span) {
    const std::size_t region = open.spans[span].reg;
    if (region == 0 || region >= by_region.size()) continue;
    by_region[region] = std::min(by_region[region], clearances_[span]);
    by_label[open.areas[span]] = std::min(by_label[open.areas[span]], clearances_[span]);
  }
  std::vector<float> headrooms;
  for (int index = 0; index < mesh.npolys; ++index) {
    const std::size_t region = mesh.regs[index];
    const unsigned char cells = region != RC_MULTIPLE_REGS && region < by_region.size()
                                    ? by_region[region]
                                    : by_label[mesh.areas[index]];
    headrooms.push_back(cells == open_sky ? 0
                                          : std::max(static_cast<float>(cells) * mesh.ch, least));
  }
  return headrooms;
}

}  // namespace throng::io
