#include "replay/plots.hpp"

#include "record/overlap.hpp"
#include "replay/recorded_agents.hpp"

namespace throng::io::replay {

void Plots::record(const Scene& scene, const Frame& frame, std::span<const float> overlaps) {
  constexpr double parts_in_millisecond = 10'000;
  if (!track_.due(frame.tick)) return;
  arrivals_.update(scene, frame);
  std::int32_t present = 0;
  std::int32_t overlapping = 0;
  for (std::size_t agent = 0; agent < overlaps.size(); ++agent) {
    if (frame.positions[agent]) ++present;
    if (overlaps[agent] > visible_overlap) ++overlapping;
  }
  const Channel counts{present, whole(arrivals_.travellers()), whole(arrivals_.arrived()),
                       overlapping};
  track_.add(frame.tick, {counts, {whole(slowest_ * parts_in_millisecond)}});
  slowest_ = 0;
}

}  // namespace throng::io::replay
