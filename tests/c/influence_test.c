#include <string.h>

#include "support.h"

/* A grid of 32 x 32 cells, with a fire of 8, 4 and 2 from the inside out. */
typedef struct Field {
  throng_influence* map;
  throng_source_id fire;
  throng_reading danger;
} Field;

static Field make_field(void) {
  Field field;
  DEFAULTS(throng_grid_def, grid);
  grid.width = 32;
  grid.depth = 32;
  OK(throng_influence_create_on_grid(&grid, NULL, &field.map));
  OK(throng_reading_init(SIZED(field.danger)));
  OK(throng_influence_add_layer(field.map, "danger", NULL, &field.danger.layer));
  const float levels[] = {8, 4, 2};
  DEFAULTS(throng_stamp, stamp);
  stamp.shape = THRONG_SHAPE_SQUARE;
  stamp.levels = levels;
  stamp.level_count = COUNT_OF(levels);
  DEFAULTS(throng_source_options, options);
  options.user_data = 5;
  OK(throng_influence_add_source(field.map, field.danger.layer, at(10.5F, 10.5F), &stamp, &options,
                                 &field.fire));
  OK(throng_influence_refresh(field.map));
  return field;
}

static float value_at(const Field* field, float x, float z) {
  float value;
  OK(throng_influence_value(field->map, &field->danger, at(x, z), &value));
  return value;
}

static throng_stamp flat_disc(float radius, float strength) {
  DEFAULTS(throng_stamp, stamp);
  stamp.falloff = THRONG_FALLOFF_CONSTANT;
  stamp.radius = radius;
  stamp.strength = strength;
  return stamp;
}

static void lists_its_layers(Field* field) {
  const throng_layer_def def = {sizeof def, 4, 0.5F, 2, 1, THRONG_SPREAD_STRAIGHT};
  throng_layer_id added, found, layers[2];
  OK(throng_influence_add_layer(field->map, "loot", &def, &added));
  OK(throng_influence_find_layer(field->map, "loot", &found));
  throng_layer_def same;
  OK(throng_influence_layer(field->map, found, SIZED(same)));
  CHECK(found == added && SAME_BYTES(def, same));
  uint32_t count;
  char name[5];
  OK(throng_influence_layer_name(field->map, added, ROOM(name), &count));
  CHECK(count == 5 && strcmp(name, "loot") == 0);
  OK(throng_influence_layers(field->map, ROOM(layers), &count));
  CHECK(count == 2 && layers[1] == added);
  OK(throng_influence_remove_layer(field->map, added));
  FAILS(throng_influence_find_layer(field->map, "loot", &found), THRONG_NOT_FOUND, "loot");
}

static void moves_a_source_and_foresees_it(Field* field) {
  DEFAULTS(throng_motion, motion);
  motion.velocity = at(3, 0);
  motion.facing = at(0, 1);
  const throng_stamp stamp = flat_disc(2, 6);
  OK(throng_influence_move_source(field->map, field->fire, at(5, 20), &motion));
  OK(throng_influence_set_stamp(field->map, field->fire, &stamp));
  OK(throng_influence_step(field->map, 0.25F));
  throng_source_info info;
  OK(throng_influence_source(field->map, field->fire, SIZED(info)));
  CHECK(info.layer == field->danger.layer && info.user_data == 5 && is_at(info.position, 5, 20));
  CHECK(is_at(info.velocity, 3, 0) && is_at(info.facing, 0, 1));
  CHECK(is_about(value_at(field, 5, 20), 6) && value_at(field, 11, 20) == 0);
  field->danger.ahead = 2;
  CHECK(is_about(value_at(field, 11, 20), 6));

  uint32_t count;
  throng_source_id sources[1];
  OK(throng_influence_sources(field->map, ROOM(sources), &count));
  CHECK(count == 1 && sources[0] == field->fire);
  OK(throng_influence_remove_source(field->map, field->fire));
  CHECK(value_at(field, 11, 20) == 0);
}

static void blends_layers_and_ignores_sources(Field* field) {
  CHECK(is_about(value_at(field, 11.5F, 10.5F), 4));
  throng_blend_term terms[2];
  for (int i = 0; i < 2; ++i) {
    OK(throng_blend_term_init(SIZED(terms[i])));
    terms[i].layer = field->danger.layer;
  }
  terms[0].weight = -0.5F;
  terms[1].multiplies = 1;
  terms[1].offset = 1;
  field->danger.weight = 2;
  field->danger.terms = terms;
  field->danger.term_count = 2;
  CHECK(is_about(value_at(field, 11.5F, 10.5F), (2 * 4 - 0.5F * 4) * (1 + 4)));
  uint32_t count;
  REFUSED(throng_influence_cells(field->map, &field->danger, NULL, 0, 0, &count), "one layer");
  field->danger.ignore = &field->fire;
  field->danger.ignore_count = 1;
  CHECK(value_at(field, 11.5F, 10.5F) == 0);
}

static void explains_its_values(Field* field) {
  throng_vec3 slope;
  OK(throng_influence_slope(field->map, &field->danger, at(11.5F, 10.5F), &slope));
  CHECK(slope.x < -1 && is_about(slope.z, 0));
  uint32_t count;
  throng_contribution parts[2];
  OK(throng_influence_contributions(field->map, &field->danger, at(10.5F, 10.5F), STRIDED(parts),
                                    &count));
  CHECK(count == 1 && parts[0].source == field->fire && parts[0].user_data == 5);
  CHECK(is_about(parts[0].value, 8));
  throng_cell_value cells[25];
  OK(throng_influence_cells(field->map, &field->danger, STRIDED(cells), &count));
  CHECK(count == 25 && is_at(cells[12].centre, 10.5F, 10.5F) && is_about(cells[12].value, 8));
}

static void finds_spots(Field* field) {
  DEFAULTS(throng_spot_options, options);
  options.highest = 1;
  throng_spot spots[3];
  OK(throng_influence_best_spot(field->map, &field->danger, at(5.5F, 10.5F), &options,
                                SIZED(spots[0])));
  CHECK(is_at(spots[0].position, 10.5F, 10.5F) && is_about(spots[0].distance, 5));
  uint32_t count;
  OK(throng_influence_best_spots(field->map, &field->danger, at(5.5F, 10.5F), &options,
                                 STRIDED(spots), &count));
  CHECK(count == 3 && is_about(spots[0].value, 8) && is_about(spots[2].value, 4));
  options.has_last = 1;
  options.last = at(9.5F, 10.5F);
  options.last_bonus = 5;
  OK(throng_influence_best_spot(field->map, &field->danger, at(5.5F, 10.5F), &options,
                                SIZED(spots[0])));
  CHECK(is_at(spots[0].position, 9.5F, 10.5F));
}

static void weighs_ways(Field* field) {
  const throng_vec3 line[] = {at(5.5F, 10.5F), at(15.5F, 10.5F)};
  DEFAULTS(throng_exposure_options, slow);
  slow.speed = 1;
  float exposure;
  OK(throng_influence_exposure(field->map, &field->danger, ROOM(line), &slow, &exposure));
  CHECK(exposure > 19 && exposure < 21);

  throng_path* path;
  OK(throng_path_create(&path));
  throng_path_info info;
  OK(throng_influence_safest_path(field->map, &field->danger, line[0], line[1], NULL, path));
  OK(throng_path_describe(path, SIZED(info)));
  CHECK(info.length > 11 && is_at(info.start_point, 5.5F, 10.5F));
  DEFAULTS(throng_safe_path_options, careless);
  careless.caution = 0;
  OK(throng_influence_safest_path(field->map, &field->danger, line[0], line[1], &careless, path));
  uint32_t count;
  throng_path_corner corners[1];
  OK(throng_path_corners(path, STRIDED(corners), &count));
  CHECK(count == 1 && is_at(corners[0].position, 15.5F, 10.5F));
  throng_path_destroy(path);

  const throng_vec3 mates[] = {line[1], at(5.5F, 20.5F), at(5.5F, 2.5F)};
  OK(throng_influence_set_blocked(field->map, 5, 5, 1));
  OK(throng_influence_refresh(field->map));
  DEFAULTS(throng_openness_options, options);
  options.line_weight = 0.5F;
  throng_openness ranked[3];
  OK(throng_influence_most_open(field->map, &field->danger, line[0], ROOM(mates), &options,
                                STRIDED(ranked), &count));
  CHECK(count == 3 && ranked[0].index == 1 && ranked[2].walled_off);
  CHECK(is_about(ranked[1].line_value, 8) && is_about(ranked[1].score, 4));
}

static uint32_t sees_up_to(void* limit, const throng_vec3* from, const throng_vec3* to) {
  return from->x < *(float*)limit && to->x < *(float*)limit;
}

static void asks_the_host_about_sight(Field* field) {
  DEFAULTS(throng_layer_def, def);
  def.spread = THRONG_SPREAD_SIGHT;
  OK(throng_influence_add_layer(field->map, NULL, &def, &field->danger.layer));
  const throng_stamp stamp = flat_disc(5, 3);
  OK(throng_influence_add_source(field->map, field->danger.layer, at(20, 20), &stamp, NULL, NULL));
  float limit = 22;
  OK(throng_influence_set_sight_test(field->map, sees_up_to, &limit));
  OK(throng_influence_refresh(field->map));
  CHECK(is_about(value_at(field, 17, 20), 3) && value_at(field, 23, 20) == 0);
  OK(throng_influence_set_sight_test(field->map, NULL, NULL));
  OK(throng_influence_refresh(field->map));
  CHECK(is_about(value_at(field, 23, 20), 3));
}

static void stands_alone_on_a_mesh(void) {
  throng_navmesh* mesh = make_mesh();
  DEFAULTS(throng_influence_def, def);
  def.cell_size = 0.5F;
  def.threads = 2;
  Field field;
  OK(throng_influence_create(mesh, &def, &field.map));
  throng_navmesh_destroy(mesh);
  float cell_size;
  OK(throng_influence_cell_size(field.map, &cell_size));
  CHECK(cell_size == 0.5F);
  OK(throng_reading_init(SIZED(field.danger)));
  OK(throng_influence_add_layer(field.map, NULL, NULL, &field.danger.layer));
  const throng_stamp stamp = flat_disc(8, 3);
  OK(throng_influence_add_source(field.map, field.danger.layer, at(10, 5), &stamp, NULL, NULL));
  OK(throng_influence_refresh(field.map));
  CHECK(is_about(value_at(&field, 5, 5), 3) && value_at(&field, 17, 5) == 0);
  throng_influence_destroy(field.map);
}

static void leads_an_agent_around_danger(void) {
  throng_crowd* crowd = make_crowd(NULL);
  throng_influence* map;
  OK(throng_crowd_influence(crowd, &map));
  throng_influence_destroy(map);
  throng_layer_id layer;
  OK(throng_influence_add_layer(map, NULL, NULL, &layer));
  const throng_stamp stamp = flat_disc(3, 10);
  OK(throng_influence_add_source(map, layer, at(3, 0), &stamp, NULL, NULL));
  const throng_agent_id ogre = add_agent(crowd, -4, 8);
  const throng_agent_id scout = add_agent(crowd, -9, 0);
  OK(throng_crowd_emit(crowd, ogre, layer, &stamp, NULL));
  OK(throng_crowd_hold_velocity(crowd, ogre, at(0, -3), NULL, NULL));
  OK(throng_crowd_avoid(crowd, scout, layer, 1));
  OK(throng_crowd_move_to(crowd, scout, at(10, 0), NULL, NULL));

  uint32_t routes = 0, dodges = 0, count;
  for (int tick = 0; tick < 90; ++tick) {
    play(crowd, 1);
    OK(throng_crowd_danger_route(crowd, scout, NULL, 0, &count));
    routes += count;
    OK(throng_crowd_danger_dodge(crowd, scout, NULL, 0, &count));
    dodges += count;
  }
  CHECK(routes > 0 && dodges > 0 && routes != dodges);
  throng_crowd_destroy(crowd);
}

static void paints_and_samples_a_formula(Field* field) {
  const throng_vec3 points[] = {at(30.5F, 2.5F), at(31.5F, 2.5F)};
  const float painted[] = {-6, 2};
  OK(throng_influence_paint(field->map, field->danger.layer, points, painted, 2));
  throng_blend_term terms[2];
  for (int i = 0; i < 2; ++i) OK(throng_blend_term_init(SIZED(terms[i])));
  terms[0].op = THRONG_BLEND_ABSOLUTE;
  terms[1].op = THRONG_BLEND_CLAMP;
  terms[1].offset = 1;
  terms[1].weight = 5;
  field->danger.terms = terms;
  field->danger.term_count = 2;
  DEFAULTS(throng_sample_grid, grid);
  grid.width = 3;
  grid.depth = 1;
  grid.origin = at(29, 2);
  float values[3];
  uint32_t count;
  OK(throng_influence_sample(field->map, &field->danger, &grid, ROOM(values), &count));
  CHECK(count == 3 && values[0] == 1 && values[1] == 5 && values[2] == 2);
  OK(throng_influence_clear_paint(field->map, field->danger.layer));
  CHECK(value_at(field, 30.5F, 2.5F) == 1);
}

static void hides_behind_occluders(void) {
  throng_navmesh* mesh = make_mesh();
  throng_influence* map;
  OK(throng_influence_create(mesh, NULL, &map));
  uint32_t sees;
  OK(throng_influence_sees(map, at(5, 5), at(20, 5), NULL, &sees));
  CHECK(!sees);
  const throng_vec3 screen[] = {{-5, -1, -3}, {-5, -1, 3}, {-5, 30, 0}};
  OK(throng_navmesh_set_occluders(mesh, screen, 1, 0));
  OK(throng_influence_sees(map, at(5, 5), at(20, 5), NULL, &sees));
  CHECK(sees);

  DEFAULTS(throng_reading, nothing);
  OK(throng_influence_add_layer(map, NULL, NULL, &nothing.layer));
  DEFAULTS(throng_spot_options, options);
  options.sight = THRONG_SIGHT_HIDDEN;
  options.target = at(5, 0);
  options.exposure_cost = 1;
  options.danger = &nothing;
  throng_spot spot;
  OK(throng_influence_best_spot(map, &nothing, at(-3, 0), &options, SIZED(spot)));
  CHECK(spot.position.x < -5 && spot.exposure == 0);
  const throng_vec3 behind = at(-9, 0);
  options.watchers = &behind;
  options.watcher_count = 1;
  FAILS(throng_influence_best_spot(map, &nothing, at(-3, 0), &options, SIZED(spot)),
        THRONG_NOT_FOUND, "no spot");
  throng_influence_destroy(map);
  throng_navmesh_destroy(mesh);
}

void test_influence(void) {
  void (*const cases[])(Field*) = {lists_its_layers,
                                   moves_a_source_and_foresees_it,
                                   blends_layers_and_ignores_sources,
                                   explains_its_values,
                                   finds_spots,
                                   weighs_ways,
                                   paints_and_samples_a_formula,
                                   asks_the_host_about_sight};
  for (uint32_t i = 0; i < COUNT_OF(cases); ++i) {
    Field field = make_field();
    cases[i](&field);
    throng_influence_destroy(field.map);
  }
  stands_alone_on_a_mesh();
  hides_behind_occluders();
  leads_an_agent_around_danger();
}
