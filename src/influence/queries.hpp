// The public queries. A `Vec3` here is in world coordinates.
//
// They leave the map untouched: ground that it has not rasterised is rasterised into memory of
// their own.
#pragma once

#include "influence/reading.hpp"

namespace throng::influence {

// Values (values.cpp)

/// The gradient in value for each cell of distance, by central differences.
Vec2 slope_at(const Reading& reading, const Footing& where, float ahead);
std::vector<Contribution> contributions_at(const Reading& reading, const Footing& where,
                                           float ahead);
std::vector<CellValue> cells_with_value(const Reading& reading, float ahead);
Result<std::vector<float>> sample(const Reading& reading, const SampleGrid& grid, float ahead);

// Places (spots.cpp) and lines (lines.cpp)

Result<std::vector<Spot>> best_spots(const Reading& reading, Vec3 from, std::uint32_t count,
                                     const SpotOptions& options);

Result<SafePath> safest_path(const Reading& reading, Vec3 from, Vec3 to,
                             const SafePathOptions& options);

Result<float> exposure(const Reading& reading, std::span<const Vec3> path,
                       const ExposureOptions& options);

Result<std::vector<Openness>> most_open(const Reading& reading, Vec3 from,
                                        std::span<const Vec3> candidates,
                                        const OpennessOptions& options);

}  // namespace throng::influence
