// Saving and restoring a crowd: both parts, other meshes, damage, and what earlier releases wrote.
#include <gtest/gtest.h>

#include "base/envelope.hpp"
#include "crowd/levels.hpp"
#include "crowd/save/pinned.hpp"
#include "crowd/two_yards.hpp"
#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

using Bytes = std::vector<std::byte>;

/// Something of everything, caught in the middle. The handles are the same on every run.
struct Bustle : Play {
  explicit Bustle(const TwoYards& yards = {}) : Play(yards.mesh(), {.path_budget = 900}) {
    add_things(yards.salt);
    add_agents();
    run(1.2F);
    pause(sleeper);
    knock_back(victim, {0, 0, -3}, 1);
    run(0.2F);
    replaced = *move_to(late, {-15, 0, 2});
    last = *move_to(late, {-15, 0, -2});
  }

  void add_things(PolygonRef salt) {
    InfluenceMap& map = influence();
    map.remove_layer(*map.add_layer());
    danger = *map.add_layer({.name = "danger"});
    scent = *map.add_layer({.name = "scent", .cap = 4, .half_life = 20});
    const SourceId spill = *map.add_source(scent, {15.5F, 0, -9.5F}, Stamp::square({3}));
    map.refresh();
    map.remove_source(spill);
    map.add_source(danger, {8.5F, 0, -9.5F}, rings).value();
    bomb = *map.add_source(danger, {-17.5F, 0, 10.5F}, Stamp::disc(2, 6),
                           {.delay = 3, .duration = 2, .user_data = 5});
    remove_obstacle(*add_obstacle({.radius = 1}));
    crate = *add_obstacle({.base = {10, 0, 0}, .half_x = 1, .half_z = 2, .yaw = 0.3F});
    const PolygonRef lane = TwoYards::lane + salt;
    gate = *add_door({&lane, 1});
    set_door_open(gate, false);
  }

  void add_agents() {
    gone = *add({});
    remove(gone);
    jumper = send({-4, 0, 8}, {12, 0, 8},
                  {.max_speed = 3,
                   .priority = 4,
                   .filter = *add_filter({.exclude = 8}),
                   .avoidance = *add_avoidance({.directions = 9}),
                   .user_data = 0xabcdef0123456789,
                   .separate = true});
    emit(jumper, danger, Stamp::cone(3, 0.6F, 5)).value();
    walker = *add({-18, 0, -10});
    route = *follow_route(walker, std::array<Vec3, 2>{{{-10, 0, -10}, {-10, 0, -5}}});
    queued = *move_to(walker, {-5, 0, -10}, {.queue = true});
    hound = *add({16, 0, 11});
    chase(hound, jumper, {.reach = 2}).value();
    coward = *add({9, 0, -8});
    avoid(coward, danger, 2);
    flee(coward, danger).value();
    sleeper = send({-12, 0, 5}, {-12, 0, 11});
    victim = *add({-6, 0, 2});
    guard = *add({-7, 0, -3}, {.holds_post = true});
    settled = send({-18, 0, 5}, {-18, 0, 5.5F});
    lost = *add({0, 50, 0});
    late = *add({-15, 0, 0});
  }

  LayerId danger, scent;
  SourceId bomb;
  ObstacleId crate;
  DoorId gate;
  AgentId gone, jumper, walker, hound, coward, sleeper, victim, guard, settled, lost, late;
  OrderId route = 0, queued = 0, replaced = 0, last = 0;
};

std::vector<OrderId> orders_told(const Play& play, AgentId agent) {
  std::vector<OrderId> orders;
  for (const Event& event : play.history) {
    if (event.agent == agent && ends_order(event.type)) orders.push_back(event.order);
  }
  return orders;
}

/// Holds a crowd that was restored from a `Bustle` against what that was told and was doing.
void expect_things_of(const Bustle& was, const Play& play, PolygonRef salt) {
  EXPECT_EQ(play.obstacles(), std::vector{was.crate});
  EXPECT_EQ(play.obstacle(was.crate)->yaw, 0.3F);
  EXPECT_EQ(play.door(was.gate)->polygons, std::vector{TwoYards::lane + salt});
  EXPECT_FALSE(play.door(was.gate)->open);
  const InfluenceMap& map = play.influence();
  EXPECT_EQ(map.layers(), (std::vector{was.danger, was.scent}));
  EXPECT_EQ(map.sources(), was.influence().sources());
  EXPECT_EQ(map.source(was.bomb)->user_data, 5U);
  EXPECT_EQ(*map.value(was.danger, {9.5F, 0, -9.5F}), 7);
  EXPECT_NEAR(*map.value(was.scent, {15.5F, 0, -9.5F}), 2.87, 0.03);
  EXPECT_EQ(*map.value(was.scent, {16.5F, 0, -9.5F}), 0);
}

void expect_agents_of(const Bustle& was, const Play& play, PolygonRef salt) {
  EXPECT_EQ(play.agent_count(), 10U);
  EXPECT_FALSE(play.contains(was.gone));
  const AgentDef def = *play.def(was.jumper);
  EXPECT_EQ(def.user_data, 0xabcdef0123456789);
  EXPECT_EQ(def.max_speed, 3);
  EXPECT_EQ(def.priority, 4);
  EXPECT_TRUE(def.separate && def.avoid_others && !def.immovable);
  EXPECT_EQ(play.filter(def.filter)->exclude, 8U);
  EXPECT_EQ(play.avoidance(def.avoidance)->directions, 9U);
  EXPECT_EQ(play.crossing(was.jumper)->link, TwoYards::link + salt);
  EXPECT_EQ(play.state(was.sleeper), AgentState::paused);
  EXPECT_EQ(play.state(was.victim), AgentState::knocked_back);
  EXPECT_EQ(play.state(was.settled), AgentState::arrived);
  EXPECT_EQ(play.state(was.lost), AgentState::off_mesh);
  EXPECT_EQ(play.agent(was.walker)->order, was.route);
}

void expect_to_go_on_from(const Bustle& was, Play& play, PolygonRef salt = 0) {
  expect_things_of(was, play, salt);
  expect_agents_of(was, play, salt);
  const Vec3 bomb{-17.5F, 0, 10.5F};
  play.run(1.2F);
  EXPECT_EQ(*play.influence().value(was.danger, bomb), 0);
  ASSERT_TRUE(play.knock_back(was.guard, {-2, 0, 0}, 0.2F));
  play.run(1);
  EXPECT_EQ(*play.influence().value(was.danger, bomb), 6);
  play.run(10);
  EXPECT_FALSE(play.influence().source(was.bomb));
  EXPECT_EQ(play.told(was.jumper), (Told{EventType::link_ended, EventType::arrived}));
  EXPECT_GT(*play.influence().value(was.danger, play.at(was.jumper)), 0);
  EXPECT_EQ(orders_told(play, was.walker), (std::vector{was.route, was.queued}));
  EXPECT_EQ(orders_told(play, was.late), (std::vector{was.replaced, was.last}));
  EXPECT_LT(apart(play.at(was.walker), {-5, 0, -10}), 0.3F);
  EXPECT_LT(apart(play.at(was.hound), play.at(was.jumper)), 2.7F);
  EXPECT_EQ(*play.influence().value(was.danger, play.at(was.coward)), 0);
  EXPECT_LT(apart(play.at(was.victim), {-6, 0, -1}), 0.2F);
  EXPECT_LT(apart(play.at(was.guard), {-7, 0, -3}), 0.3F);
  EXPECT_EQ(play.told(was.lost), Told{});
  EXPECT_EQ(play.state(was.sleeper), AgentState::paused);
  EXPECT_GT(*play.move_to(was.late, {-15, 0, 0}), was.last);
}

template <class Field>
Bytes with_header(Bytes bytes, Field EnvelopeHeader::*field, Field value) {
  EnvelopeHeader header;
  std::memcpy(&header, bytes.data(), sizeof header);
  header.*field = value;
  std::memcpy(bytes.data(), &header, sizeof header);
  seal(bytes);
  return bytes;
}

testing::AssertionResult is_durable(const Result<RestoreInfo>& info, const std::string& words) {
  if (!info) return testing::AssertionFailure() << info.error().message;
  if (!info->exact && info->note.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the note was: " << info->note;
}

TEST(Snapshot, AnotherSimulationVersionTakesTheDurablePartAndSaysSo) {
  const Bustle was;
  Play play(was.mesh());
  play.send({-9, 0, 0}, {9, 0, 0});
  const InfluenceMap& map = play.influence();
  const Bytes saved = with_header(was.save(), &EnvelopeHeader::simulation, simulation_version + 1);
  ASSERT_TRUE(is_durable(play.restore(saved), "simulation version"));
  EXPECT_EQ(&map, &play.influence());
  for (const AgentInfo& agent : was.agents()) {
    EXPECT_EQ(play.at(agent.id), agent.position);
    EXPECT_EQ(play.agent(agent.id)->velocity, agent.velocity);
    EXPECT_LT(apart(play.agent(agent.id)->facing, agent.facing), 1e-5F);
  }
  expect_to_go_on_from(was, play);
}

TEST(Snapshot, EitherSideMayDoWithoutTheExactPart) {
  const Bustle was;
  const Bytes small = was.save({.exact = false});
  EXPECT_LT(small.size() * 3, was.save().size());
  Play first(was.mesh());
  ASSERT_TRUE(is_durable(first.restore(was.save(), {.exact = false}), "not asked for"));
  Play second(was.mesh());
  ASSERT_TRUE(is_durable(second.restore(small), "saved without"));
  EXPECT_EQ(second.state_hash(), first.state_hash());
  ASSERT_TRUE(second.restore(first.save({.exact = false})));
  expect_to_go_on_from(was, second);
}

/// Restores `was` into `copy`, and runs both.
void expect_exact_copy(Play& was, Play& copy, float seconds = 2) {
  const Result<RestoreInfo> info = copy.restore(was.save());
  ASSERT_TRUE(info) << info.error().message;
  ASSERT_TRUE(info->exact) << info->note;
  EXPECT_EQ(copy.state_hash(), was.state_hash());
  was.run(seconds);
  copy.run(seconds);
  EXPECT_EQ(copy.state_hash(), was.state_hash());
  for (const AgentInfo& agent : was.agents()) EXPECT_EQ(copy.at(agent.id), agent.position);
}

TEST(Snapshot, OtherSaltsGoOnExactly) {
  Bustle was;
  Play play(TwoYards{.salt = 1000}.mesh());
  ASSERT_TRUE(play.restore(was.save())->exact);
  expect_agents_of(was, play, 1000);
  expect_things_of(was, play, 1000);
  expect_exact_copy(was, play, 4);
}

TEST(Snapshot, AWaitingEventOfALinkTakesTheNewSalt) {
  Bustle was;
  ASSERT_TRUE(was.teleport(was.jumper, {5, 0, 5}));
  Play play(TwoYards{.salt = 1000}.mesh());
  expect_exact_copy(was, play, tick);
  const auto ended = std::ranges::find(play.history, EventType::link_ended, &Event::type);
  ASSERT_NE(ended, play.history.end());
  EXPECT_EQ(ended->link, TwoYards::link + 1000);
}

TEST(Snapshot, AStaleRefIsNeverTakenForAnotherMeshsPolygon) {
  Bustle was;
  NavMesh mesh = was.mesh();
  TwoYards{.salt = 10}.put(mesh, TwoYards::lane);
  was.run(tick);
  Play play(TwoYards{}.mesh());
  expect_exact_copy(was, play, tick);
  EXPECT_EQ(play.door(was.gate)->polygons, std::vector{TwoYards::lane});

  TwoYards{.salt = 10}.put(mesh, TwoYards::west);
  was.run(tick);
  ASSERT_EQ(was.state(was.jumper), AgentState::on_link);
  EXPECT_TRUE(is_durable(play.restore(was.save()), "old ref"));
  Play salted(TwoYards{.salt = 1000}.mesh());
  expect_exact_copy(was, salted);
}

TEST(Snapshot, FlagsThatWereSetSinceTheLastStepAreStillToBeFollowed) {
  std::vector<Slab> floor{{0, 0, 10, 10}, {10, 0, 20, 10}, {20, 0, 30, 10}};
  NavMesh mesh = slabs(floor);
  Play was(mesh);
  for (const Vec3 from : block({4, 0, 5}, 2, 3, 2)) was.send(from, {18, 0, 10 - from.z});
  was.run(1);
  ASSERT_TRUE(mesh.set_flags(3, 0));
  floor[2].flags = 0;
  Play copy(slabs(floor));
  expect_exact_copy(was, copy);
}

TEST(Snapshot, TilesThatCameSinceTheLastStepMustBeTheMeshsNewest) {
  const TwoYards yards;
  NavMesh mesh = yards.mesh();
  Play was(mesh);
  was.send({-9, 0, 0}, {9, 0, 0});
  was.run(1);
  yards.put(mesh, TwoYards::lane);
  NavMesh other = yards.mesh();
  Play copy(other);
  EXPECT_TRUE(is_durable(copy.restore(was.save()), "between a change of tiles and the next step"));
  yards.put(other, TwoYards::west);
  yards.put(other, TwoYards::lane);
  ASSERT_TRUE(other.set_flags(TwoYards::east, 2));
  ASSERT_TRUE(other.set_flags(TwoYards::east, 1));
  expect_exact_copy(was, copy);
}

TEST(Snapshot, FlagsOnALargeMeshLeaveNoTrace) {
  const std::vector<std::string> rows(46, std::string(46, '.'));
  NavMesh mesh = from_rows(rows, 2);
  Play was(mesh);
  was.send({1, 0, 1}, {90, 0, 80});
  was.run(0.2F);
  const Bytes saved = was.save();
  for (const std::uint32_t flags : {0U, 1U}) {
    ASSERT_TRUE(mesh.set_flags(2000, flags));
    was.run(tick);
  }
  Play copy(from_rows(rows, 2));
  expect_exact_copy(was, copy, 0.5F);
  EXPECT_TRUE(was.restore(saved)->exact);
}

TEST(Snapshot, ALargeMeshIsTheSameWhetherItsFlagsCameWithItOrLater) {
  constexpr std::uint32_t count = 2100;
  std::vector<Vec3> vertices{{0, 0, 0}, {0, 0, 9}};
  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  for (std::uint32_t k = 0; k < count; ++k) {
    const auto x = static_cast<float>(k + 1);
    vertices.insert(vertices.end(), {{x, 0, 0}, {x, 0, 9}});
    indices.insert(indices.end(), {2 * k, 2 * k + 2, 2 * k + 3, 2 * k + 1});
    polygons.push_back({.first_index = 4 * k, .index_count = 4, .ref = k + 1});
  }
  const TileDef strip{.vertices = vertices, .indices = indices, .polygons = polygons};
  NavMesh later = *NavMesh::create({}, {&strip, 1});
  ASSERT_TRUE(later.set_flags(1000, 0));
  polygons[999].flags = 0;
  EXPECT_TRUE(Crowd(*NavMesh::create({}, {&strip, 1})).restore(Crowd(later).save())->exact);
}

TEST(Snapshot, SourcesStayPutInACrowdThatWasMadeBeforeItsFarTilesCame) {
  const TwoYards far{.shift = 5000};
  Play was(far.mesh({TwoYards::east}));
  const LayerId fire = *was.influence().add_layer();
  const SourceId source = *was.influence().add_source(fire, cell(5010, 3), rings);
  was.run(tick);
  for (const bool exact : {true, false}) {
    NavMesh mesh = far.mesh({});
    Play copy(mesh);
    far.put(mesh, TwoYards::east);
    ASSERT_EQ(copy.restore(was.save(), {exact})->exact, exact);
    EXPECT_EQ(copy.influence().source(source)->position, cell(5010, 3));
    EXPECT_EQ(*copy.influence().value(fire, cell(5011, 3)), 7);
    if (exact) expect_exact_copy(was, copy, tick);
  }
}

TEST(Snapshot, TheCellSizeComesFromTheSnapshot) {
  Play fine(TwoYards{}.mesh(), {.cell_size = 0.5F});
  const Bytes bare = fine.save();
  fine.influence().remove_layer(*fine.influence().add_layer());
  const Bytes emptied = fine.save();
  const LayerId layer = *fine.influence().add_layer();
  fine.influence().add_source(layer, {8.25F, 0, -9.25F}, rings).value();
  fine.run(tick);
  for (const bool exact : {true, false}) {
    for (const Bytes& saved : {bare, emptied, fine.save()}) {
      Bustle copy;
      ASSERT_EQ(copy.restore(saved, {exact})->exact, exact);
      EXPECT_EQ(copy.influence().cell_size(), 0.5F);
      if (!copy.influence().layer(layer)) continue;
      EXPECT_EQ(*copy.influence().value(layer, {9.25F, 0, -9.25F}), 4);
    }
  }
  Bustle copy;
  expect_exact_copy(fine, copy, 0.5F);
}

TEST(Snapshot, TheDurablePartKeepsATurnOnTheSpot) {
  Play was(TwoYards{}.mesh());
  const AgentDef slow{.turn_speed = 1};
  const AgentId idle = *was.add({5, 0, 5}, slow);
  const AgentId sent = was.send({9, 0, 5}, {9, 0, 10}, slow);
  const AgentId driven = *was.add({13, 0, 5}, slow);
  ASSERT_TRUE(was.set_velocity(driven, {0, 0, 1}));
  was.run(0.2F);
  ASSERT_TRUE(was.pause(sent));
  ASSERT_TRUE(was.pause(driven));
  for (const AgentId agent : {idle, sent, driven}) ASSERT_TRUE(was.face(agent, {1, 0, 0}));
  was.run(0.1F);
  Play copy(was.mesh());
  ASSERT_TRUE(copy.restore(was.save({.exact = false})));
  const AgentId guest = copy.import_agent(*was.export_agent(driven), {Vec3{17, 0, 5}})->agent;
  copy.run(2);
  for (const AgentId agent : {idle, sent, driven, guest}) {
    EXPECT_LT(apart(copy.agent(agent)->facing, {1, 0, 0}), 1e-5F) << agent.index;
  }
}

TEST(Snapshot, AReplayGetsTheSameHandlesAndOrderIds) {
  Play play(TwoYards{}.mesh());
  const Bytes saved = play.save();
  const AgentId agent = *play.add({5, 0, 5});
  const OrderId order = *play.move_to(agent, {9, 0, 9});
  for (const bool exact : {true, false}) {
    ASSERT_TRUE(play.restore(saved, {exact}));
    EXPECT_EQ(*play.add({5, 0, 5}), agent);
    EXPECT_EQ(*play.move_to(agent, {9, 0, 9}), order);
  }
}

TEST(Snapshot, TilesThatCameInAnotherOrderAreTheSameMesh) {
  const Bustle was;
  Play play(TwoYards{.salt = 1000}.mesh({TwoYards::east, TwoYards::west, TwoYards::lane}));
  ASSERT_TRUE(is_durable(play.restore(was.save()), "the same polygons"));
  expect_to_go_on_from(was, play, 1000);
}

TEST(Snapshot, WhatALayerRemembersStaysPutWhenTheMeshCountsFromElsewhere) {
  const TwoYards far{.shift = 5000};
  Crowd was(far.mesh());
  const LayerId scent = *was.influence().add_layer({.half_life = 100});
  const SourceId spill = *was.influence().add_source(scent, {5010.5F, 0, 3.5F}, rings);
  was.influence().refresh();
  was.influence().remove_source(spill);
  Crowd copy(far.mesh({TwoYards::east, TwoYards::lane, TwoYards::west}));
  ASSERT_FALSE(copy.restore(was.save())->exact);
  for (int x = 5005; x < 5016; ++x) {
    const int ring = std::abs(x - 5010);
    EXPECT_EQ(*copy.influence().value(scent, cell(x, 3)), ring < 4 ? 10 - 3 * ring : 0) << x;
  }
}

TEST(Snapshot, ADoorOnALinkFindsItAgain) {
  const TwoYards yards;
  NavMesh mesh = yards.mesh();
  Crowd crowd(mesh);
  const DoorId door = *crowd.add_door(std::array{TwoYards::link, TwoYards::lane});
  ASSERT_TRUE(crowd.set_door_open(door, false));
  TwoYards{.salt = 10}.put(mesh, TwoYards::west);
  EXPECT_EQ(crowd.door(door)->polygons, (std::vector{TwoYards::link + 10, TwoYards::lane}));
  Crowd copy(TwoYards{.salt = 20}.mesh());
  ASSERT_TRUE(copy.restore(crowd.save(), {.exact = false}));
  EXPECT_TRUE(copy.find_path({-9, 0, 8}, {9, 0, 8})->partial);
  EXPECT_FALSE(copy.find_path({-9, 0, 8}, {-9, 0, 0})->partial);
}

TEST(Snapshot, EveryTruncationAndEveryDamagedByteIsRefusedWithNothingChanged) {
  Bustle crowd;
  Bytes saved = crowd.save();
  crowd.run(0.2F);
  const std::uint64_t before = crowd.state_hash();
  for (std::size_t size = 1; size < saved.size(); ++size) {
    ASSERT_TRUE(refused(crowd.restore({saved.data(), size}), ErrorCode::bad_data, "truncated"));
    saved[size] ^= std::byte{1};
    ASSERT_FALSE(crowd.restore(saved)) << size;
    saved[size] ^= std::byte{1};
  }
  EXPECT_EQ(crowd.state_hash(), before);
}

TEST(Snapshot, ADurablePartThatIsCutShortIsRefusedEvenWithTheRightChecksum) {
  Bustle crowd;
  const Bytes saved = crowd.save({.exact = false});
  const std::uint64_t before = crowd.state_hash();
  for (std::uint64_t size = 0; sizeof(EnvelopeHeader) + size < saved.size(); size += 13) {
    const Bytes cut(saved.data(), saved.data() + sizeof(EnvelopeHeader) + size);
    ASSERT_FALSE(crowd.restore(with_header(cut, &EnvelopeHeader::durable_size, size))) << size;
  }
  EXPECT_EQ(crowd.state_hash(), before);
}

TEST(Snapshot, ADurablePartWithAnyByteEditedIsRefusedOrCanBeStepped) {
  const Bustle was;
  const Bytes saved = was.save({.exact = false});
  const std::uint64_t empty = Crowd(was.mesh()).state_hash();
  int taken = 0;
  int tried = 0;
  // A step that is prime comes to every byte of a word in turn.
  for (std::size_t at = sizeof(EnvelopeHeader); at < saved.size(); at += 7, ++tried) {
    Bytes edited = saved;
    edited[at] ^= std::byte{0x81};
    seal(edited);
    Crowd crowd(was.mesh());
    if (crowd.restore(edited)) {
      ++taken;
      ASSERT_TRUE(crowd.step(tick)) << at;
      ASSERT_TRUE(crowd.restore(crowd.save({.exact = false}))) << at;
    } else {
      ASSERT_EQ(crowd.state_hash(), empty) << at;
    }
  }
  EXPECT_GT(taken, 0);
  EXPECT_LT(taken, tried);
}

TEST(Snapshot, TheHostsOwnBufferGetsTheSameBytesAndIsNeverOverrun) {
  const Bustle crowd;
  constexpr std::byte untouched{0xee};
  for (const bool exact : {true, false}) {
    const Bytes saved = crowd.save({exact});
    for (const std::size_t room :
         {std::size_t{0}, std::size_t{9}, saved.size() - 1, saved.size()}) {
      Bytes buffer(saved.size() + 1, untouched);
      ASSERT_EQ(crowd.save_into({buffer.data(), room}, {exact}), saved.size());
      EXPECT_EQ(buffer[room], untouched);
      buffer.pop_back();
      EXPECT_EQ(buffer == saved, room == saved.size());
    }
  }
}

TEST(Snapshot, ItsVectorHoldsLittleMoreThanItsBytesWhateverWasSavedBefore) {
  Play play(TwoYards{}.mesh());
  const Bytes empty = play.save();
  add_all(play, block({10, 0, 0}, 8, 8, 2));
  const Bytes grown = play.save();
  EXPECT_EQ(play.save(), grown);
  ASSERT_TRUE(play.restore(empty));
  const Bytes shrunk = play.save();
  for (const Bytes* bytes : {&empty, &grown, &shrunk}) {
    EXPECT_LE(bytes->capacity(), bytes->size() + bytes->size() / 4);
  }
}

TEST(Snapshot, EachRefusalNamesItsCause) {
  Bustle crowd;
  const Bytes saved = crowd.save();
  const auto says = [](const Result<RestoreInfo>& result, const std::string& words) {
    return refused(result, ErrorCode::bad_data, words);
  };
  EXPECT_TRUE(says(crowd.restore({}), "empty"));
  EXPECT_TRUE(says(crowd.restore(Bytes(99, std::byte{'a'})), "not a snapshot"));
  EXPECT_TRUE(says(crowd.restore(with_header(saved, &EnvelopeHeader::format, snapshot_version + 1)),
                   "newer"));
  EXPECT_TRUE(says(crowd.restore(*crowd.export_agent(crowd.late)), "holds one agent, not a crowd"));
  EXPECT_TRUE(says(Crowd(TwoYards{.shift = 0.01F}.mesh()).restore(saved), "another mesh"));
  EXPECT_TRUE(says(Crowd(TwoYards{}.mesh({TwoYards::west})).restore(saved), "another mesh"));
  Bytes longer = saved;
  longer.emplace_back();
  EXPECT_TRUE(says(crowd.restore(longer), "bytes follow its end"));
}

class StoredFormat : public testing::TestWithParam<std::uint32_t> {};

TEST_P(StoredFormat, StillOpens) {
  const Bustle was;
  Play play(was.mesh());
  ASSERT_TRUE(play.restore(pinned("crowd", GetParam()), {.exact = false}));
  expect_to_go_on_from(was, play);

  const Result<ImportInfo> jumper = play.import_agent(pinned("agent", GetParam()));
  ASSERT_TRUE(jumper);
  EXPECT_EQ(play.def(jumper->agent)->user_data, 0xabcdef0123456789);
  EXPECT_EQ(play.at(jumper->agent), (Vec3{2, 0, 8}));

  InfluenceMap grid(GridDef{8, 8});
  ASSERT_TRUE(grid.restore(pinned("map", GetParam()), {.exact = false}));
  const LayerId layer = *grid.find_layer("noise");
  EXPECT_EQ(*grid.value(layer, cell(1, 2)), 7);
  EXPECT_EQ(*grid.value(layer, cell(2, 1)), 0) << "a blocked cell";
  EXPECT_EQ(*grid.value(layer, cell(6, 6)), 3) << "a remembered cell";
}

INSTANTIATE_TEST_SUITE_P(Snapshot, StoredFormat, testing::Range(1U, snapshot_version + 1));

TEST(Snapshot, TheExactPartOfFormat1IsPassedOverWithANote) {
  Play play(TwoYards{}.mesh());
  EXPECT_TRUE(is_durable(play.restore(pinned("crowd", 1)), "simulation version 1"));
}

// If this fails, results or the state's layout have changed: raise `simulation_version`, and pin a
// new snapshot with its hash.
TEST(Snapshot, TheSimulationVersionStandsForTheseBits) {
  Play play(TwoYards{}.mesh());
  ASSERT_TRUE(play.restore(pinned("crowd", snapshot_version))->exact);
  play.run(5);
  EXPECT_EQ(play.state_hash(), 535347543376132579U);
}

}  // namespace
}  // namespace throng::test
