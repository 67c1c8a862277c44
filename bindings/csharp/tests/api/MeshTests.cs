using System;
using System.IO;
using System.Linq;
using System.Numerics;
using Throng;
using static Floors;

internal static class MeshTests
{
    public static void TrianglesKeepTheirAreasAndLinks()
    {
        int[] areas = { 3, 7 };
        var link = new LinkDef { StartPoint = West, EndPoint = East, UserData = ulong.MaxValue };
        using var mesh = NavigationMesh.FromTriangles(Corners, Indices, areas, new[] { link });
        Check.That(mesh.Polygons().Select(polygon => polygon.Area).SequenceEqual(areas));
        Check.Equal(ulong.MaxValue, mesh.Links().Single().UserData);
        Check.That(mesh.Links().Single().BothWays);
    }

    public static void AMeshIsMadeOfTilesAndLosesThem()
    {
        var tile = new TileDef
        {
            Key = new TileKey(-1, 2, 0),
            Vertices = Corners,
            Indices = Enumerable.Range(0, 4).ToArray(),
            Polygons = new[] { new PolygonDef { IndexCount = 4 } },
        };
        using var mesh = new NavigationMesh(new[] { tile });
        Check.Equal(-1, mesh.Polygons().Single().Tile.X);
        mesh.ChangeTiles(default, new[] { tile.Key });
        Check.Equal(0, mesh.Describe().PolygonCount);
    }

    public static void TheTilesOfAFileOutlastItAndMakeTheSameMesh()
    {
        TileDef[] tiles;
        NavMeshDef def;
        using var whole = NavigationMesh.Load("market.bin");
        using (var file = NavMeshFile.Read(File.ReadAllBytes("market.bin")))
        {
            (tiles, def) = (file.Tiles(), file.Def());
            Check.Equal(3 * whole.Describe().OccluderCount, file.Occluders().Length);
            Check.That(file.Format().Length > 0);
        }
        using var mesh = new NavigationMesh(tiles, def);
        Check.That(mesh.Polygons().SequenceEqual(whole.Polygons()));
        Check.Equal(whole.RandomPoint(7).Position, mesh.RandomPoint(7).Position);
    }

    public static void APathIsFilledAgainByEachSearch()
    {
        using NavigationMesh mesh = Square();
        using var query = new MeshQuery(mesh);
        using var path = new NavPath();
        mesh.FindPath(West, East, path);
        Check.Near(16, path.Describe().Length);
        query.FindPath(West, default, Middle, default, path);
        Check.Equal(Middle, path.Corners().Last().Position);
    }

    public static void AFilterInTheOptionsIsObeyed()
    {
        using NavigationMesh mesh = Square();
        Check.That(mesh.TryNearestPoint(West, out MeshPoint point));
        Check.Equal(West, point.Position);
        var none = new QueryOptions { Filter = new Filter { Exclude = uint.MaxValue } };
        Check.That(!mesh.TryNearestPoint(West, out _, none));
    }

    public static void APathOutsideAsciiIsLoaded()
    {
        File.Copy("market.bin", "märkte-市场.bin", overwrite: true);
        using var mesh = NavigationMesh.Load("märkte-市场.bin");
        Check.That(mesh.Describe().PolygonCount > 0);
    }

    public static void OccludersAreThreeCornersEach()
    {
        using NavigationMesh mesh = Square();
        mesh.SetOccluders(new Vector3[] { West, East, new(10, 5, 10) }, 0);
        Check.Equal(1, mesh.Describe().OccluderCount);
        Check.Throws<ArgumentException>("4 corners", () => mesh.SetOccluders(Corners, 0));
    }
}
