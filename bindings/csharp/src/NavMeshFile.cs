#nullable enable
using System;
#if UNITY_2021_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Throng
{
    /// <summary>A baked file, for a game that adds its tiles one at a time.</summary>
    public sealed unsafe partial class NavMeshFile
    {
        /// <summary>Copies of the tiles, which outlast the file.</summary>
        public TileDef[] Tiles()
        {
            using var self = Read();
            int count, stride = sizeof(throng_tile_def);
            self.Check(Native.throng_navmesh_file_tiles(self.Pointer, null, stride, 0, &count));
            using var arena = new Arena();
            var raw = arena.Allocate<throng_tile_def>(count);
            self.Check(Native.throng_navmesh_file_tiles(self.Pointer, raw, stride, count, &count));

            var tiles = new TileDef[count];
            for (int i = 0; i < count; ++i)
            {
                throng_tile_def tile = raw[i];
                tiles[i] = new TileDef(tile)
                {
                    Vertices = Copy<Vector3>(tile.vertices, tile.vertexCount),
                    Indices = Copy<int>(tile.indices, tile.indexCount),
                    Polygons = Copy<PolygonDef>(tile.polygons, tile.polygonCount),
                    DetailTriangles =
                        Copy<Vector3>(tile.detailTriangles, 3 * tile.detailTriangleCount),
                    Links = Copy<LinkDef>(tile.links, tile.linkCount),
                };
            }
            return tiles;
        }

        /// <summary>What blocks sight: three corners for each triangle.</summary>
        public Vector3[] Occluders()
        {
            using var self = Read();
            Vector3* corners;
            int triangles;
            self.Check(Native.throng_navmesh_file_occluders(self.Pointer, &corners, &triangles));
            return Copy<Vector3>(corners, 3 * triangles);
        }

        private static T[] Copy<T>(void* first, int count) where T : unmanaged =>
            new ReadOnlySpan<T>(first, count).ToArray();
    }
}
