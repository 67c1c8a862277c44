// All of Throng's core.
#pragma once

#include "throng/agent.hpp"
#include "throng/crowd.hpp"
#include "throng/debug_draw.hpp"
#include "throng/influence.hpp"
#include "throng/mesh_query.hpp"
#include "throng/navmesh.hpp"
#include "throng/navmesh_file.hpp"
#include "throng/navmesh_triangles.hpp"
#include "throng/snapshot.hpp"
#include "throng/strided_span.hpp"
#include "throng/thread_pool.hpp"
#include "throng/types.hpp"
