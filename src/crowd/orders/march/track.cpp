#include "crowd/orders/march/track.hpp"

#include "nav/locate.hpp"
#include "nav/shortcut.hpp"

namespace throng::sim {

namespace {

// Samples lie this many radii or this share of the half width apart, whichever is more.
constexpr float spacing_radii = 3;
constexpr float spacing_share = 1.0F / 6;
constexpr float fewest_samples = 16;
constexpr float most_samples = 1 << 16;
// In half widths: how far a bend is moved out from its corner, and the deviation of the smoothing.
// Together they keep the inner file clear of a right-angled corner, and walking forward.
constexpr float berth = 1.9F;
constexpr float smoothing = 0.8F;
constexpr float most_smoothing_passes = 400;
// A corner with floor behind it may be a mere rock, around which the formation parts. It gets the
// whole berth only if the sine of half the bend is this or more.
constexpr float sharp_bend = 0.4F;
constexpr float longest_link = 3;  // Heights of a member.
// Samples that lie this many spacings apart have such a link between them.
constexpr float least_jump = 8;

/// The path of a corridor, as places at even distances.
class Tracer {
 public:
  Tracer(Routing& routing, const HotAgent& member, float half_width)
      : mesh_(routing.mesh),
        rules_(routing.rules(member)),
        corridor_(routing.polys),
        start_(member.place.at),
        end_(routing.route(member).end),
        half_width_(half_width),
        height_(member.height) {
    rules_.congestion = {};
    const nav::Corridor own = routing.corridor(member);
    routing.polys.assign(own.begin(), own.end());
    nav::straighten(mesh_, rules_, routing.polys, start_, end_.at);
  }

  /// Of the track, in which a link counts as short however far it leads.
  float length() const {
    float sum = 0;
    each_stretch([&](Vec2, const nav::Corner&, float span) { sum += span; });
    return sum;
  }

  void trace(Vec2 centre, float spacing, std::span<Track::Sample> samples) const {
    std::ranges::fill(samples, Track::Sample{end_, end_.at});
    samples[0] = {{start_, corridor_.back()}, centre};
    std::uint32_t next = 1;
    std::uint32_t index = count_of(corridor_) - 1;
    float walked = 0;
    Vec2 shift = centre - start_;
    each_stretch([&](Vec2 from, const nav::Corner& corner, float span) {
      const bool jumps = span < distance(from, corner.at);
      const Vec2 next_shift = berth_at(from, corner);
      for (; next + 1 < samples.size() && spacing * static_cast<float>(next) < walked + span;
           ++next) {
        const float share = jumps ? 1 : (spacing * static_cast<float>(next) - walked) / span;
        const Vec2 point = mix(from, corner.at, share);
        samples[next] = {floor_at(point, index, corner.index),
                         point + mix(shift, next_shift, share)};
      }
      walked += span;
      shift = next_shift;
      index = corner.index;
    });
  }

 private:
  template <class Visit>
  void each_stretch(Visit visit) const {
    bool is_link = false;
    nav::each_stretch(
        mesh_, *rules_.filter, corridor_, start_, end_.at,
        [&](Vec2 from, const nav::Corner& corner) {
          visit(from, corner,
                std::min(distance(from, corner.at), is_link ? longest_link * height_ : huge));
          is_link = corner.kind == nav::CornerKind::link;
          return true;
        });
  }

  /// Looks on from the corridor's polygon `index` to `last`. A link has its far end as its floor.
  nav::Place floor_at(Vec2 point, std::uint32_t& index, std::uint32_t last) const {
    const auto is_link = [&](std::uint32_t at) {
      return mesh_.poly(corridor_[at]).shape == nav::Shape::link;
    };
    while (index > last &&
           (is_link(index) ||
            (!is_link(index - 1) && mesh_.depth(corridor_[index], point) < -4 * mesh_.tolerance())))
      --index;
    const nav::PolyIndex poly = is_link(index) ? end_.poly : corridor_[index];
    return {mesh_.clamp(poly, point), poly};
  }

  /// How far the centre passes beside a corner: so that the inner file clears it, or else midway
  /// between the walls.
  Vec2 berth_at(Vec2 from, const nav::Corner& corner) const {
    if (corner.kind != nav::CornerKind::turn || corner.room == 0) return {};
    const nav::Corner after =
        nav::next_corner(mesh_, *rules_.filter, nav::Corridor(corridor_).first(corner.index + 1),
                         corner.at, end_.at);
    const Vec2 inbound = unit_or(corner.at - from, {1, 0});
    const Vec2 onward = unit_or(after.at - corner.at, inbound);
    const Vec2 outward = right_of(unit_or(inbound + onward, inbound)) * (corner.room > 0 ? -1 : 1);
    const nav::Place place{corner.at, corridor_[corner.index]};
    const Vec3 behind = lift(corner.at - outward * half_width_, mesh_.height(place));
    const bool may_be_rock =
        nav::locate(mesh_, rules_, behind, {mesh_.tolerance(), height_, mesh_.tolerance()}).poly !=
        none;
    const float bend = saturate(distance(inbound, onward) / (2 * sharp_bend));
    const float wanted =
        half_width_ * (may_be_rock ? berth * square(bend) : 1 + (berth - 1) * bend);
    return outward *
           (wanted *
            nav::raycast(mesh_, rules_, place, corner.at + outward * (2 * wanted)).fraction);
  }

  const nav::Mesh& mesh_;
  nav::Rules rules_;
  const Array<nav::PolyIndex>& corridor_;
  Vec2 start_;
  nav::Place end_;
  float half_width_;
  float height_;
};

float angle_from(Vec2 a, Vec2 b) { return angle_of({dot(a, b), cross(a, b)}); }

}  // namespace

void Track::lay(Routing& routing, const HotAgent& member, Vec2 centre, float half_width,
                Vec2 approach) {
  const Tracer tracer(routing, member, half_width);
  const float span =
      std::max(tracer.length() + distance(centre, member.place.at) / 2, member.radius);
  const float usual = std::max(spacing_radii * member.radius, spacing_share * half_width);
  const float count = std::clamp(std::ceil(span / usual), fewest_samples, most_samples);
  spacing_ = span / count;
  bending_ = 0;
  samples_.resize(static_cast<std::size_t>(count) + 1);
  tracer.trace(centre, tracer.length() / count, samples_);
  if (approach != Vec2{}) bend_into(approach);
  smooth(std::max(smoothing * half_width, usual));
  Vec2 onward = unit_or(samples_.back().centre - centre, member.facing);
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    const Vec2 chord = samples_[std::min(k + 1, samples_.size() - 1)].centre -
                       samples_[std::max<std::size_t>(k, 1) - 1].centre;
    samples_[k].onward = onward = unit_or(chord, onward);
    samples_[k].front = {1, 0};
  }
}

// The centres before the run are moved aside to meet it, less and less toward the start.
void Track::bend_into(Vec2 approach) {
  const float run = std::min(length(approach), end() / 3);
  const auto first = static_cast<std::size_t>((end() - run) / spacing_);
  const Vec2 goal = samples_.back().centre;
  const Vec2 inbound = unit_or(goal - samples_[first].centre, {1, 0});
  const Vec2 way =
      rotate(inbound, turn_by(std::clamp(angle_from(inbound, approach), -pi / 2, pi / 2)));
  const auto on_run = [&](std::size_t k) {
    return goal - way * (end() - spacing_ * static_cast<float>(k));
  };
  const Vec2 shift = on_run(first) - samples_[first].centre;
  for (std::size_t k = 1; k < samples_.size(); ++k) {
    const float before = spacing_ * (static_cast<float>(first) - static_cast<float>(k));
    const float share =
        saturate(1 - before / std::min(4 * run, spacing_ * static_cast<float>(first)));
    samples_[k].centre = k >= first ? on_run(k) : samples_[k].centre + shift * share;
  }
}

// Each pass adds half a squared spacing to the variance. The ends stay, and so do those of a jump.
void Track::smooth(float deviation) {
  const auto passes =
      static_cast<int>(std::min(2 * square(deviation / spacing_), most_smoothing_passes));
  for (int pass = 0; pass < passes; ++pass) {
    Vec2 before = samples_.front().centre;
    for (std::size_t k = 1; k + 1 < samples_.size(); ++k) {
      const Vec2 own = samples_[k].centre;
      const Vec2 after = samples_[k + 1].centre;
      if (distance(before, after) < least_jump * std::max(spacing_, deviation / 4))
        samples_[k].centre = mix(own, mix(before, after, 0.5F), 0.5F);
      before = own;
    }
  }
}

void Track::wheel(Vec2 first, Vec2 last, bool backward, float radius, float bending) {
  const float sign = backward ? -1 : 1;
  const float at_start = angle_from(samples_.front().onward * sign, first);
  const float at_end = angle_from(samples_.back().onward * sign, last);
  // In a wheel, the centre goes as far as the outer slots go around it.
  const float out = radius * std::fabs(at_start);
  const float in = radius * std::fabs(at_end);
  const float span = end();
  const bool is_short = out + in > span;
  const float whole = angle_of(turn_by(at_end - at_start));
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    const float station = spacing_ * static_cast<float>(k);
    const float twist = is_short
                            ? at_start + whole * (station / span)
                            : at_start * saturate(1 - station / std::max(out, spacing_)) +
                                  at_end * saturate(1 - (span - station) / std::max(in, spacing_));
    samples_[k].front = unit_or(rotate(samples_[k].onward * sign, turn_by(twist)), first);
  }
  samples_.back().front = last;
  if (is_short) {
    spacing_ *= std::max(radius * std::fabs(whole) / span, 1.0F);
  } else {
    bending_ = bending;
    bending_length_ = std::max(radius, spacing_);
  }
}

Track::Sample Track::at(float station) const {
  const float within = std::clamp(station, 0.0F, end());
  const float number = within / spacing_;
  const std::size_t index = std::min(static_cast<std::size_t>(number), samples_.size() - 2);
  const float share = saturate(number - static_cast<float>(index));
  const Sample& one = samples_[index];
  const Sample& next = samples_[index + 1];
  const Vec2 onward = unit_or(mix(one.onward, next.onward, share), one.onward);
  return {share < 0.5F ? one.floor : next.floor,
          mix(one.centre, next.centre, share) + onward * (station - within), onward,
          unit_or(mix(one.front, next.front, share), one.front)};
}

LanePoint Track::lane(Vec2 offset, float station) const {
  const Sample middle = at(station);
  const Vec2 turned = rotate(middle.front, offset);
  const float aside = cross(middle.onward, turned);
  const Sample rank = at(station + dot(middle.onward, turned));
  const float bending = bending_ * saturate(std::min(station, end() - station) / bending_length_);
  return {mix(middle.centre + turned, rank.centre + right_of(rank.onward) * aside, bending),
          unit_or(mix(middle.onward, rank.onward, bending), middle.onward), aside, rank.floor};
}

bool Track::is_sound(const nav::Mesh& mesh) const {
  const auto is_sample = [&](const Sample& one) {
    return one.floor && mesh.could_hold(one.floor) && are_finite(one.centre) &&
           are_within(2, one.onward, one.front);
  };
  return samples_.size() != 1 && spacing_ > 0 && bending_length_ > 0 &&
         are_finite(spacing_, bending_length_) && are_within(1, bending_) &&
         std::ranges::all_of(samples_, is_sample);
}

}  // namespace throng::sim
