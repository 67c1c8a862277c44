using System;
using System.Threading;
using System.Threading.Tasks;
using Throng;
using static Floors;

internal static class LifetimeTests
{
    public static void ADisposedCrowdAndItsMapRefuseCalls()
    {
        Crowd crowd = NewCrowd();
        InfluenceMap map = crowd.Influence;
        crowd.Dispose();
        crowd.Dispose();
        Check.Throws<ObjectDisposedException>("Crowd", () => crowd.Step(0));
        Check.Throws<ObjectDisposedException>("Crowd", () => map.AddLayer());
    }

    public static void DisposingACrowdsMapDoesNothing()
    {
        using Crowd crowd = NewCrowd();
        crowd.Influence.Dispose();
        Check.Equal(crowd.Influence.AddLayer(), crowd.Influence.Layers()[0]);
    }

    public static void AMapKeepsItsCrowdAlive()
    {
        InfluenceMap map = AfterCollection(() => NewCrowd().Influence);
        Check.Equal("fire", map.LayerName(map.AddLayer("fire")));
    }

    public static void AForgottenCrowdIsCollectedThoughItsSightTestRefersToIt()
    {
        WeakReference forgotten = AfterCollection(() =>
        {
            Crowd crowd = NewCrowd();
            crowd.Influence.SetSightTest((_, _) => crowd.AgentCount > 0);
            return new WeakReference(crowd);
        });
        Check.That(!forgotten.IsAlive);
    }

    public static void DisposalDuringACallWaitsForItsEnd()
    {
        Crowd crowd = NewCrowd();
        crowd.AddMany(new[] { West, East });
        int bodies = 0;
        crowd.DebugDraw((in DebugShape shape) =>
        {
            crowd.Dispose();
            if (shape.Kind == DebugKind.Agent) ++bodies;
        });
        Check.Equal(2, bodies);
        Check.Throws<ObjectDisposedException>("Crowd", () => crowd.Step(0));
    }

    public static void DuringAReadOthersMayReadButNotChange()
    {
        using Crowd crowd = NewCrowd();
        AgentId agent = crowd.Add(West);
        void Meddle()
        {
            Check.Equal(West, crowd.Agent(agent).Position);
            Check.Throws<InvalidOperationException>("in use", () => crowd.Remove(agent));
        }
        int shapes = 0;
        crowd.DebugDraw((in DebugShape _) =>
        {
            Meddle();
            Task.Run(Meddle).Wait();
            ++shapes;
        });
        Check.That(shapes > 0);
        crowd.Remove(agent);
    }

    public static void DuringAChangeNobodyMayRead()
    {
        using Crowd crowd = NewCrowd();
        crowd.Watch(crowd.Add(West), new() { Range = 20, ViewAngle = 0, NeedsSight = true });
        crowd.Add(Middle);
        crowd.Influence.SetSightTest((_, _) => crowd.AgentCount > 0);
        Check.Throws<InvalidOperationException>("in use", () => crowd.Run(2));
    }

    // A thread that has ended leaves no stale reference on a stack.
    private static T AfterCollection<T>(Func<T> make)
    {
        T made = default!;
        var thread = new Thread(() => made = make());
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        return made;
    }
}
