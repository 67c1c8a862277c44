#include <algorithm>
#include <span>

#include "DetourObstacleAvoidance.h"
#include "memory.hpp"

dtObstacleAvoidanceDebugData* dtAllocObstacleAvoidanceDebugData() {
  return throng::detour::create<dtObstacleAvoidanceDebugData>();
}

void dtFreeObstacleAvoidanceDebugData(dtObstacleAvoidanceDebugData* ptr) {
  throng::detour::destroy(ptr);
}

dtObstacleAvoidanceDebugData::dtObstacleAvoidanceDebugData()
    : m_samples(nullptr), m_count(0), m_capacity(0) {}

dtObstacleAvoidanceDebugData::~dtObstacleAvoidanceDebugData() { dtFree(m_samples); }

bool dtObstacleAvoidanceDebugData::init(int maxSamples) {
  if (!throng::detour::reallocate(m_samples, maxSamples)) return false;
  m_capacity = maxSamples;
  reset();
  return true;
}

void dtObstacleAvoidanceDebugData::reset() { m_count = 0; }

void dtObstacleAvoidanceDebugData::addSample(const float* vel, float ssize, float pen, float vpen,
                                             float vcpen, float spen, float tpen) {
  if (m_count == m_capacity) return;
  m_samples[m_count++] = {{vel[0], vel[1], vel[2]}, ssize, pen, vpen, vcpen, spen, tpen};
}

void dtObstacleAvoidanceDebugData::normalizeSamples() {
  // Penalties that differ by less than this are only shifted, or rounding would fill the range.
  constexpr float least_spread = 0.001F;
  const std::span samples(m_samples, static_cast<std::size_t>(m_count));
  if (samples.empty()) return;
  for (float Sample::*kind : {&Sample::cost, &Sample::wantedCost, &Sample::currentCost,
                              &Sample::sideCost, &Sample::impactCost}) {
    const auto is_cheaper = [kind](const Sample& a, const Sample& b) { return a.*kind < b.*kind; };
    const auto [cheapest, dearest] =
        std::minmax_element(samples.begin(), samples.end(), is_cheaper);
    const float least = (*cheapest).*kind;
    const float spread = (*dearest).*kind - least;
    for (Sample& sample : samples) {
      sample.*kind = (sample.*kind - least) / (spread > least_spread ? spread : 1);
    }
  }
}
