using System;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using Throng;

/// <summary>Does what tests/bindings/scene.cpp does.</summary>
internal static class Scene
{
    private const int Half = 200;
    private const float Dt = 0.03125f;

    public static int Play(string mode, string level, string snapshot)
    {
        using var mesh = NavigationMesh.Load(level);
        using var crowd = new Crowd(mesh);
        if (mode == "play")
        {
            SetUp(mesh, crowd);
            for (int tick = 0; tick < Half; ++tick) crowd.Step(Dt);
            File.WriteAllBytes(snapshot, crowd.Save());
        }
        else
        {
            RestoreInfo info = crowd.Restore(File.ReadAllBytes(snapshot));
            Check.That(info.Exact, info.Note);
        }
        PlaySecondHalf(crowd);
        return 0;
    }

    private static void SetUp(NavigationMesh mesh, Crowd crowd)
    {
        Vector3 Point(ulong seed) => mesh.RandomPoint(seed).Position;
        LayerId fire = crowd.Influence.AddLayer("fire");
        crowd.Influence.AddSource(fire, Point(5000), new Stamp { Strength = 2, Radius = 6 });
        crowd.AddObstacle(new Volume { Base = Point(5001), Height = 2, Radius = 1.5f });
        AgentId quarry = crowd.Add(Point(0));
        crowd.MoveTo(quarry, Point(1000));
        for (ulong k = 1; k < 200; ++k)
        {
            AgentId agent = crowd.Add(Point(k), new() { Radius = 0.4375f, UserData = k << 40 });
            if (k < 20) crowd.Chase(agent, quarry, new() { Reach = 1.5f });
            else crowd.MoveTo(agent, Point(1000 + k));
            if (k % 4 == 0) crowd.Avoid(agent, fire, 1);
        }
    }

    private static void PlaySecondHalf(Crowd crowd)
    {
        uint bits = 0, types = 0;
        for (int tick = 0; tick < Half; ++tick)
        {
            crowd.Step(Dt);
            foreach (uint each in MemoryMarshal.Cast<Vector3, uint>(crowd.Positions()))
            {
                bits += each;
            }
            foreach (CrowdEvent each in crowd.Events()) types += (uint)each.Type + 1;
        }
        Console.WriteLine($"{crowd.StateHash():x16} {bits} {types}");
    }
}
