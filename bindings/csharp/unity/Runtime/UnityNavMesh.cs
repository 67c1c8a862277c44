#nullable enable
using System;
using UnityEngine.AI;

namespace Throng
{
    /// <summary>Copies Unity's navmesh.</summary>
    public static class UnityNavMesh
    {
        /// <summary>The number of Unity's areas, each of which has a bit in an area mask.</summary>
        public const int AreaCount = 32;

        /// <summary>
        /// Makes a mesh of NavMesh.CalculateTriangulation's answer. A polygon keeps its area, and
        /// its flags are that area's bit, so that an area mask serves as a filter's Include.
        /// </summary>
        public static NavigationMesh Convert(
            NavMeshTriangulation triangles,
            NavMeshBuildSettings settings,
            ReadOnlySpan<LinkDef> links = default)
        {
            var def = new NavMeshDef
            {
                AgentRadius = settings.agentRadius,
                AgentHeight = settings.agentHeight,
                AgentClimb = settings.agentClimb,
            };
            var mesh = NavigationMesh.FromTriangles(
                triangles.vertices, triangles.indices, triangles.areas, links, def);
            foreach (PolygonInfo polygon in mesh.Polygons())
            {
                mesh.SetFlags(polygon.Ref, 1u << polygon.Area);
            }
            return mesh;
        }

        /// <summary>The costs that Unity's navigation settings give to the areas.</summary>
        public static float[] AreaCosts()
        {
            var costs = new float[AreaCount];
            for (int area = 0; area < AreaCount; ++area) costs[area] = NavMesh.GetAreaCost(area);
            return costs;
        }
    }
}
