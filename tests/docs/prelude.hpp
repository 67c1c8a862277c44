// What the manual's C++ samples take for granted. Nothing is linked, so nothing is defined.
#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>

#include <cassert>
#include <cstdio>
#include <string>
#include <throng/throng.hpp>
#include <vector>

using namespace throng;

extern NavMesh mesh;
extern Crowd crowd;
extern InfluenceMap map;
extern dtNavMesh* nav_mesh;
extern dtTileCache* tile_cache;

extern float dt;
extern Vec3 position, goal;
extern AgentId agent, scout, ogre, player;
extern LayerId danger;

// The game's own.
void place_model(std::uint64_t user_data, Vec3 position, Vec3 facing = {});
void celebrate(AgentId agent);
void log(const std::string& message);
