#include "replay/heat.hpp"

#include <algorithm>
#include <cmath>

namespace throng::io::replay {
namespace {

struct HeatChannel {
  enum : std::uint8_t { merged, column, height, row, value, count };
};

constexpr double steps_in_cap = 2048;  ///< As the map itself keeps values.
/// A first frame with this many bytes for each cell leaves most of the bytes to the rest.
constexpr std::size_t bytes_for_a_cell = 32;
constexpr std::size_t most_cells_ever = 1 << 17;  ///< More make the page slow.
/// Cells this large meet at the origin, so further merging gains nothing.
constexpr std::int32_t most_merged = 1 << 29;

}  // namespace

Heat::Heat(const RecordedAgents& recorded, const InfluenceMap& map, LayerId layer,
           const TrackDef& def)
    : scale_(recorded.scale),
      layer_(layer),
      def_(map.layer(layer).value()),
      cell_size_(map.cell_size()),
      storey_(recorded.scene.mesh.info().def.agent_height / 2),
      most_cells_(std::min(def.max_bytes / bytes_for_a_cell, most_cells_ever)),
      track_(def),
      frame_(HeatChannel::count) {}

void Heat::record(std::uint32_t tick, const InfluenceMap& map) {
  if (!track_.due(tick)) return;
  const Result<std::vector<CellValue>> cells = map.cells(layer_);
  if (!cells) return;
  if (!place(*cells)) {
    forget_places();
    while (!place(*cells) && merged_ < most_merged) {
      forget_places();
      merged_ *= 2;
    }
  }
  frame_[HeatChannel::merged] = {merged_};
  track_.add(tick, frame_);
}

void Heat::forget_places() {
  places_.clear();
  frame_.assign(HeatChannel::count, {});
}

bool Heat::place(std::span<const CellValue> cells) {
  std::ranges::fill(frame_[HeatChannel::value], 0);
  const double size = double{cell_size_} * merged_;
  for (const CellValue& cell : cells) {
    const std::array key{whole(std::floor(cell.centre.z / size)),
                         whole(std::floor(cell.centre.x / size)), whole(cell.centre.y / storey_)};
    const auto [found, is_new] = places_.try_emplace(key, places_.size());
    if (is_new) {
      frame_[HeatChannel::row].push_back(key[0]);
      frame_[HeatChannel::column].push_back(key[1]);
      frame_[HeatChannel::height].push_back(scale_.y(cell.centre));
      frame_[HeatChannel::value].push_back(0);
    }
    if (places_.size() > most_cells_) return false;
    const std::int32_t steps = whole(cell.value / def_.cap * steps_in_cap);
    std::int32_t& strongest = frame_[HeatChannel::value][found->second];
    if (std::abs(steps) > std::abs(strongest)) strongest = steps;
  }
  return true;
}

void Heat::write(BitWriter& out) const {
  write_name(out, def_.name);
  out.real(def_.cap);
  out.real(def_.cap / steps_in_cap);
  out.real(cell_size_);
  track_.write(out);
}

}  // namespace throng::io::replay
