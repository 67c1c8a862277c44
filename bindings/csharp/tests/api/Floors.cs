using System.Collections.Generic;
using System.Numerics;
using Throng;

internal static class Floors
{
    public static readonly Vector3[] Corners =
        { new(0, 0, 0), new(0, 0, 20), new(20, 0, 20), new(20, 0, 0) };
    public static readonly int[] Indices = { 0, 1, 2, 0, 2, 3 };
    public static readonly Vector3 West = new(2, 0, 10);
    public static readonly Vector3 Middle = new(10, 0, 10);
    public static readonly Vector3 East = new(18, 0, 10);
    public static readonly Vector3 Outside = new(500, 0, 0);

    public static NavigationMesh Square() => NavigationMesh.FromTriangles(Corners, Indices);

    public static Crowd NewCrowd()
    {
        using NavigationMesh mesh = Square();
        return new Crowd(mesh);
    }

    public static List<CrowdEvent> Run(this Crowd crowd, float seconds)
    {
        var events = new List<CrowdEvent>();
        for (int tick = 0; tick < seconds * 20; ++tick)
        {
            crowd.Step(0.05f);
            events.AddRange(crowd.Events());
        }
        return events;
    }
}
