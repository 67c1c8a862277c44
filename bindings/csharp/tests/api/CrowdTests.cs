using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Throng;
using static Floors;

internal static class CrowdTests
{
    public static void ADefStartsWithTheDefaultsHoweverItIsMade()
    {
        Check.Equal(0.6f, default(AgentDef).Radius);
        Check.That((new AgentDef[1])[0].AvoidOthers);
        var def = new AgentDef { Radius = 0.25f, AvoidOthers = false };
        Check.Equal((0.25f, false, 3.5f), (def.Radius, def.AvoidOthers, def.MaxSpeed));
        Check.Equal(1f, default(Filter).GetAreaCost(Library.AreaCount - 1));
        Check.Equal(null, default(ChaseOptions).Post);
        Check.Equal(West, new ChaseOptions { Post = West }.Post);
    }

    public static void DefsWithTheSameValuesAreEqualHoweverTheyWereMade()
    {
        var usual = new AgentDef { Radius = 0.6f };
        Check.Equal(default, usual);
        Check.Equal(default(AgentDef).GetHashCode(), usual.GetHashCode());
        Check.That(usual != new AgentDef { Radius = 0.5f });
        Check.That(new ChaseOptions { Post = null } == default);
        Check.That(new ChaseOptions { Post = West } != default);
        var filter = new Filter();
        filter.SetAreaCost(40, 1);
        Check.That(filter == default);
        filter.SetAreaCost(40, 2);
        Check.That(filter != default);
    }

    public static void AnArrivalNamesTheAgentItsOrderAndAllBitsOfItsUserData()
    {
        using Crowd crowd = NewCrowd();
        AgentId agent = crowd.Add(West, new() { UserData = ulong.MaxValue - 1 });
        OrderId order = crowd.MoveTo(agent, East);
        CrowdEvent arrival = crowd.Run(8).Single();
        Check.Equal(
            (CrowdEventType.Arrived, agent, order, ulong.MaxValue - 1),
            (arrival.Type, arrival.Agent, arrival.Order, arrival.UserData));
        Check.That(arrival.Type.EndsOrder() && !CrowdEventType.HitWall.EndsOrder());
        Check.Near(East.X, crowd.Agent(agent).Position.X, 0.3f);
    }

    public static void DefsAndFiltersComeBackAsTheyWereSet()
    {
        using Crowd crowd = NewCrowd();
        var muddy = new Filter { Exclude = 0x80000000 };
        muddy.SetAreaCost(63, 4);
        AgentId agent = crowd.Add(West, new() { Filter = crowd.AddFilter(muddy), Mass = 3 });
        AgentDef def = crowd.AgentDef(agent);
        def.Priority = -5;
        crowd.SetAgentDef(agent, def);
        Check.Equal((3f, -5), (crowd.AgentDef(agent).Mass, crowd.AgentDef(agent).Priority));
        Filter filter = crowd.Filter(def.Filter);
        Check.Equal((0x80000000, 4f), (filter.Exclude, filter.GetAreaCost(63)));
    }

    public static void AListComesAsAnArrayInASpanOrInABufferThatGrows()
    {
        using Crowd crowd = NewCrowd();
        Check.Equal(0, crowd.Positions().Length);
        Vector3[] starts = { West, Middle, East };
        crowd.AddMany(starts);
        Check.That(crowd.Positions().SequenceEqual(starts));

        var room = new Vector3[3];
        Check.Equal(3, crowd.PositionsInto(room.AsSpan(0, 2)));
        Check.Equal((Middle, Vector3.Zero), (room[1], room[2]));

        Vector3[]? buffer = null;
        Check.That(crowd.Positions(ref buffer).ToArray().SequenceEqual(starts));
        Vector3[] grown = buffer;
        crowd.Remove(crowd.Ids()[0]);
        Check.Equal(2, crowd.Positions(ref buffer).Length);
        Check.That(buffer == grown);
    }

    public static void BulkCallsFillEveryArrayThatIsGiven()
    {
        using Crowd crowd = NewCrowd();
        var (agents, orders) = (new AgentId[2], new OrderId[2]);
        AgentDef[] defs = { default, new() { UserData = 9 } };
        crowd.AddMany(new[] { West, East }, defs, agents);
        crowd.MoveMany(agents, new[] { Middle, Middle }, orders: orders);
        crowd.Run(1);
        var arrays = new AgentArrays
        {
            Ids = new AgentId[2],
            Positions = new Vector3[2],
            Velocities = new Vector3[2],
            Facings = new Vector3[2],
            States = new AgentState[2],
            Orders = new OrderId[2],
            UserData = new ulong[2],
        };
        Check.Equal(2, crowd.ReadAll(arrays));
        AgentInfo info = crowd.Agent(agents[1]);
        Check.Equal(
            (agents[1], info.Position, info.Velocity, info.Facing),
            (arrays.Ids[1], arrays.Positions[1], arrays.Velocities[1], arrays.Facings[1]));
        Check.Equal(
            (AgentState.Moving, orders[1], 9ul),
            (arrays.States[1], arrays.Orders[1], arrays.UserData[1]));
        crowd.ReadMany(agents.AsSpan(1), new AgentArrays { Positions = arrays.Positions });
        Check.Equal(info.Position, arrays.Positions[0]);
    }

    public static void AGroupTakesTheSlotsThatItIsGiven()
    {
        using Crowd crowd = NewCrowd();
        AgentId[] pair = { crowd.Add(new(2, 0, 9)), crowd.Add(new(2, 0, 11)) };
        FormationSlot[] slots = { new(ahead: 0, right: -3), new(ahead: 0, right: 3) };
        crowd.MoveGroup(pair, East, new() { KeepFormation = true, Slots = slots });
        crowd.Run(15);
        Check.Near(6, Vector3.Distance(crowd.Positions()[0], crowd.Positions()[1]), 0.5f);
    }

    public static void AWallAcrossTheFloorWouldBlock()
    {
        using Crowd crowd = NewCrowd();
        WayDef[] ways = { new() { StartPoint = West, EndPoint = East } };
        Volume[] wall = { new() { Base = Middle, HalfX = 1, HalfZ = 12 } };
        var results = new WayInfo[1];
        Check.That(crowd.WouldBlock(wall, ways, results: results) && results[0].IsCutOff);
        wall[0].HalfZ = 2;
        Check.That(!crowd.WouldBlock(wall, ways));
    }

    public static void TheNearestNeighboursAreAsManyAsAsked()
    {
        using Crowd crowd = NewCrowd();
        AgentId[] row = Enumerable.Range(1, 3).Select(k => crowd.Add(new(2 * k, 0, 5))).ToArray();
        crowd.Step(0.05f);
        Check.Equal(row[1], crowd.SteeringNeighbours(row[0], range: 9, most: 1).Single().Agent);
        Check.Equal(2, crowd.SteeringNeighbours(row[0], range: 9, most: 8).Length);
        Check.Equal(0, crowd.SteeringNeighbours(row[0], range: 9, most: 0).Length);
        Check.That(crowd.PhaseTimes().Any(phase => phase.Name == "avoid"));
    }

    public static void ARestoredCrowdGoesOnAsTheSavedOneDoes()
    {
        using Crowd crowd = NewCrowd(), copy = NewCrowd();
        crowd.MoveTo(crowd.Add(West), East);
        crowd.Run(1);
        Check.That(copy.Restore(crowd.Save()).Exact);
        crowd.Run(1);
        copy.Run(1);
        Check.Equal(crowd.StateHash(), copy.StateHash());
        RestoreInfo loose = copy.Restore(crowd.Save(new() { Exact = false }));
        Check.That(!loose.Exact && loose.Note.Length > 0);
    }

    public static void AnImportedAgentComesOnceWithAllItsOrders()
    {
        using Crowd crowd = NewCrowd(), other = NewCrowd();
        AgentId agent = crowd.Add(West);
        for (int k = 0; k < 40; ++k) crowd.MoveTo(agent, East, new() { Queue = true });
        ImportInfo info = other.ImportAgent(crowd.ExportAgent(agent), new() { Position = Middle });
        Check.Equal((1, 40), (other.AgentCount, info.Orders.Distinct().Count()));
        Check.Equal(Middle, other.Agent(info.Agent).Position);
    }

    public static void APoolChangesNoResultAndMayBeDisposedFirst()
    {
        using NavigationMesh mesh = Square();
        var pool = new WorkerPool(2);
        Check.Equal(2, pool.ThreadCount);
        using Crowd alone = new(mesh), pooled = new(mesh, pool: pool);
        pool.Dispose();
        foreach (Crowd crowd in new[] { alone, pooled })
        {
            for (ulong k = 0; k < 600; ++k)
            {
                Vector3 start = mesh.RandomPoint(k).Position;
                crowd.MoveTo(crowd.Add(start, new() { Radius = 0.1f }), East);
            }
            crowd.Run(0.5f);
        }
        Check.Equal(alone.StateHash(), pooled.StateHash());
        Check.Throws<ObjectDisposedException>("WorkerPool", () => _ = new Crowd(mesh, pool: pool));
    }

    public static void DrawingTakesNullForAllAgentsAndEmptyForNone()
    {
        using Crowd crowd = NewCrowd();
        crowd.AddMany(new[] { West, East });
        List<Vector3> Bodies(AgentId[]? agents)
        {
            var bases = new List<Vector3>();
            void Draw(in DebugShape shape)
            {
                if (shape.Kind == DebugKind.Agent) bases.Add(shape.Volume!.Value.Base);
                if (shape.Kind == DebugKind.Facing) Check.Equal(2, shape.Points.Length);
            }
            crowd.DebugDraw(Draw, new() { Agents = agents });
            return bases;
        }
        Check.Equal(2, Bodies(null).Count);
        Check.Equal(0, Bodies(Array.Empty<AgentId>()).Count);
        Check.Equal(East, Bodies(new[] { crowd.Ids()[1] }).Single());
    }

    public static void AFrameMakesNoGarbage()
    {
        using Crowd crowd = NewCrowd();
        using var path = new NavPath();
        crowd.AddMany(new[] { West, Middle, East });
        AgentId[] agents = crowd.Ids();
        LayerId fire = crowd.Influence.AddLayer();
        SourceId[] own = { crowd.Emit(agents[0], fire, new() { Radius = 4 }) };
        var (positions, events, bytes) = (new Vector3[3], new CrowdEvent[8], new byte[1 << 16]);
        int seen = 0;
        Check.MakesNoGarbage(() =>
        {
            crowd.MoveTo(agents[0], East, new() { Speed = 1 });
            crowd.Step(0.02f);
            seen += crowd.Positions(ref positions).Length + crowd.Events(ref events).Length;
            crowd.ReadAll(new AgentArrays { Positions = positions });
            crowd.SetAgentDef(agents[1], crowd.AgentDef(agents[1]));
            crowd.Influence.Value(new Reading { Layer = fire, Ignore = own }, West);
            Check.That(!crowd.TryFindPath(West, Outside, path));
            crowd.Save(ref bytes);
        });
        Check.That(seen > 220 * agents.Length, "No event was read.");
    }
}
