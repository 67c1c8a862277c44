using System;
using System.IO;
using System.Numerics;
using Throng;
using static Floors;

internal static class ErrorTests
{
    public static void ARefusalHasItsCodeAndNamesItsCause()
    {
        using Crowd crowd = NewCrowd();
        AgentId agent = crowd.Add(West);
        Refused(ErrorCode.InvalidArgument, "radius", () => crowd.Add(West, new() { Radius = -1 }));
        Refused(ErrorCode.InvalidArgument, "dt", () => crowd.Step(float.NaN));
        Refused(ErrorCode.OffMesh, "500", () => crowd.MoveTo(agent, Outside));
        Refused(ErrorCode.File, "missing.bin", () => NavigationMesh.Load("missing.bin"));
        Refused(ErrorCode.InvalidArgument, "path", () => NavigationMesh.Load(null!));
        crowd.Remove(agent);
        Refused(ErrorCode.StaleHandle, "agent", () => crowd.Stop(agent));
        Refused(ErrorCode.StaleHandle, "agent", () => crowd.Stop(default));
    }

    public static void TryHidesOnlyTheLackOfAnAnswer()
    {
        using Crowd crowd = NewCrowd();
        AgentId agent = crowd.Add(West);
        Check.That(!crowd.TryMoveTo(agent, Outside, out _));
        var nowhere = new Vector3(float.NaN);
        Refused(ErrorCode.InvalidArgument, "goal", () => crowd.TryMoveTo(agent, nowhere, out _));
    }

    public static void NumbersOutOfRangeAreRefused()
    {
        using Crowd crowd = NewCrowd();
        InfluenceMap map = crowd.Influence;
        int[] indices = { 0, 1, -1 };
        Check.Throws<ThrongException>("ind", () => NavigationMesh.FromTriangles(Corners, indices));
        Check.Throws<ArgumentOutOfRangeException>("width", () => _ = new GridDef { Width = -1 });
        Check.Throws<ArgumentOutOfRangeException>("threads", () => _ = new WorkerPool(-1));
        var layer = new LayerDef { Spread = (Spread)9 };
        Check.Throws<ThrongException>("spread", () => map.AddLayer(def: layer));
        var grid = new SampleGrid { Width = int.MaxValue, Depth = int.MaxValue };
        Check.Throws<ThrongException>("width", () => map.Sample(map.AddLayer(), grid));
        Check.Throws<ArgumentOutOfRangeException>("63", () => default(Filter).SetAreaCost(64, 1));
        Check.Throws<ArgumentOutOfRangeException>("most", () => crowd.SteeringCorners(default, -1));
    }

    public static void SpansOfTheWrongLengthAreRefusedAndChangeNothing()
    {
        using Crowd crowd = NewCrowd();
        Vector3[] two = { West, East };
        Check.Throws<ArgumentException>("agents", () => crowd.AddMany(two, agents: new AgentId[1]));
        Check.Equal(0, crowd.AgentCount);
        crowd.AddMany(two);
        Check.Throws<ArgumentException>("goals", () => crowd.MoveMany(crowd.Ids(), Corners));
        Check.Throws<ArgumentException>(
            "Facings", () => crowd.ReadAll(new AgentArrays { Facings = new Vector3[1] }));
    }

    public static void NullsAndNullCharactersAreRefused()
    {
        using Crowd crowd = NewCrowd();
        Check.Throws<ArgumentNullException>("mesh", () => _ = new Crowd(null!));
        Check.Throws<ArgumentNullException>("path", () => crowd.FindPath(West, East, null!));
        Check.Throws<ArgumentNullException>("drawer", () => crowd.DebugDraw(null!));
        Check.Throws<ArgumentException>("null character", () => crowd.Influence.AddLayer("a\0b"));
    }

    public static void TruncatedBytesAreRefused()
    {
        using Crowd crowd = NewCrowd();
        AgentId agent = crowd.Add(West);
        void CutShort(byte[] bytes, Action<byte[]> read)
        {
            foreach (int length in new[] { 0, 7, bytes.Length / 2, bytes.Length - 1 })
            {
                Refused(ErrorCode.BadData, "", () => read(bytes[..length]));
            }
        }
        CutShort(File.ReadAllBytes("market.bin"), bytes => NavigationMesh.Read(bytes));
        CutShort(crowd.Save(), bytes => crowd.Restore(bytes));
        CutShort(crowd.ExportAgent(agent), bytes => crowd.ImportAgent(bytes));
        Check.Equal(1, crowd.AgentCount);
    }

    public static void AnExceptionInACallbackReachesTheCallerOnce()
    {
        using Crowd crowd = NewCrowd();
        crowd.Add(West);
        Check.Throws<IOException>(
            "pen", () => crowd.DebugDraw((in DebugShape _) => throw new IOException("pen")));
        crowd.Influence.SetSightTest((_, _) => throw new IOException("eye"));
        Check.Throws<IOException>("eye", () => crowd.Influence.Sees(West, East));
        Check.Equal(1, crowd.AgentCount);
    }

    private static void Refused(ErrorCode code, string words, Action action) =>
        Check.Equal(code, Check.Throws<ThrongException>(words, action).Code);
}
