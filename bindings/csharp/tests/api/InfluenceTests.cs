using System;
using System.Linq;
using System.Numerics;
using Throng;
using static Floors;

internal static class InfluenceTests
{
    public static void AReadingBlendsLayersAndIgnoresSources()
    {
        using Crowd crowd = NewCrowd();
        InfluenceMap map = crowd.Influence;
        LayerId fire = map.AddLayer("огонь"), loot = map.AddLayer();
        var flat = new Stamp { Radius = 4, Strength = 2, Falloff = Falloff.Constant };
        SourceId flame = map.AddSource(fire, Middle, flat);
        map.AddSource(loot, Middle, new Stamp { Radius = 4, Levels = new[] { 3f, 1f } });
        map.Refresh();
        Check.Equal(("огонь", fire), (map.LayerName(fire), map.FindLayer("огонь")));
        Check.That(!map.TryFindLayer("ice", out _));
        Check.Near(2, map.Value(fire, Middle));
        Reading reading = fire;
        reading.Terms = new[] { new BlendTerm { Layer = loot, Weight = -2 } };
        Check.Near(-4, map.Value(reading, Middle));
        reading.Ignore = new[] { flame };
        Check.Near(-6, map.Value(reading, Middle));
    }

    public static void AReadingInsideOptionsIsObeyed()
    {
        using Crowd crowd = NewCrowd();
        InfluenceMap map = crowd.Influence;
        LayerId loot = map.AddLayer(), fire = map.AddLayer(), calm = map.AddLayer();
        map.AddSource(loot, Middle, new Stamp { Radius = 3, Strength = 5 });
        map.AddSource(fire, Middle, new Stamp { Radius = 20 });
        map.Refresh();
        BlendTerm[] terms = { new() { Layer = fire } };
        var options = new SpotOptions { Highest = true, ExposureCost = 0.01f, Danger = calm };
        Check.Equal(0f, map.BestSpot(loot, West, options).Exposure);
        options.Danger = new Reading { Layer = calm, Terms = terms };
        Check.That(map.BestSpot(loot, West, options).Exposure > 1);
    }

    public static void AGridIsPaintedSampledAndRestored()
    {
        var grid = new GridDef { Width = 2, Depth = 2, Blocked = new byte[] { 0, 0, 0, 1 } };
        using var map = InfluenceMap.CreateOnGrid(grid, new() { CellSize = 1 });
        LayerId layer = map.AddLayer();
        Vector3[] cell = { new(1.5f, 0, 0.5f) };
        map.Paint(layer, cell, stackalloc[] { 5f });
        byte[] snapshot = map.Save();
        map.ClearPaint(layer);
        map.Restore(snapshot);
        float[] values = map.Sample(layer, new SampleGrid { Width = 2, Depth = 2, NoFloor = -1 });
        Check.Equal("0 5 0 -1", string.Join(' ', values.Select(value => Math.Round(value))));
        Check.Throws<ArgumentException>("values", () => map.Paint(layer, cell, default));
    }

    public static void ASightTestOutlivesACollectionAndCanBeTakenAway()
    {
        using Crowd crowd = NewCrowd();
        float limit = 10;
        crowd.Influence.SetSightTest((from, to) => Vector3.Distance(from, to) < limit);
        GC.Collect();
        Check.That(crowd.Influence.Sees(West, Middle) && !crowd.Influence.Sees(West, East));
        crowd.Influence.SetSightTest(null);
        Check.That(crowd.Influence.Sees(West, East));
    }
}
