using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Throng;

const int Agents = 10_000, Ticks = 200, Rounds = 5;
const int Side = 40; // Squares of the town, each 8 m wide.
const float Dt = 1f / 30;

var (vertices, indices) = Town();
using var mesh = NavigationMesh.FromTriangles(vertices, indices);
byte[] start = Start(mesh);

// Every round does the same work, so each tick counts with its best time.
double[] csharp = Enumerable.Repeat(double.MaxValue, Ticks).ToArray(), cpp = csharp.ToArray();
for (int round = 0; round < Rounds; ++round)
{
    using var crowd = new Crowd(mesh);
    crowd.Restore(start);
    IntPtr peer =
        peer_create(vertices, vertices.Length, indices, indices.Length, start, start.Length);
    Vector3[]? positions = null;
    for (int turn = 0; turn < 2 * Ticks; ++turn)
    {
        bool isCpp = (turn + round) % 2 == 0;
        double before = cpu_milliseconds();
        if (isCpp)
        {
            peer_tick(peer, Dt);
        }
        else
        {
            crowd.Step(Dt);
            crowd.Positions(ref positions);
        }
        ref double best = ref (isCpp ? cpp : csharp)[turn / 2];
        best = Math.Min(best, cpu_milliseconds() - before);
    }
    if (peer_finish(peer) != crowd.StateHash()) throw new InvalidOperationException("They differ.");
}
Console.WriteLine($"CPU ms for a tick of {Agents} agents: C# {csharp.Average():F3}, " +
    $"C++ {cpp.Average():F3}, ratio {csharp.Sum() / cpp.Sum():F3}");

// A house stands on every third square of every third row.
static (Vector3[], int[]) Town()
{
    const int Row = Side + 1;
    var corners = Enumerable.Range(0, Row * Row).Select(k => 8 * new Vector3(k % Row, 0, k / Row));
    var triangles = new List<int>();
    for (int square = 0; square < Side * Side; ++square)
    {
        int x = square % Side, z = square / Side, k = z * Row + x;
        if (x % 3 == 1 && z % 3 == 1) continue;
        triangles.AddRange(new[] { k, k + Row, k + Row + 1, k, k + Row + 1, k + 1 });
    }
    return (corners.ToArray(), triangles.ToArray());
}

// A snapshot in which all have set off across the town.
static byte[] Start(NavigationMesh mesh)
{
    using var crowd = new Crowd(mesh);
    for (ulong k = 0; k < Agents; ++k)
    {
        AgentId agent = crowd.Add(mesh.RandomPoint(k).Position, new() { Radius = 0.4f });
        crowd.MoveTo(agent, mesh.RandomPoint(Agents + k % 100).Position);
    }
    for (int tick = 0; tick < 60; ++tick) crowd.Step(Dt);
    return crowd.Save();
}

[DllImport("peer")]
static extern IntPtr peer_create(
    Vector3[] vertices, int vertexCount, int[] indices, int indexCount, byte[] bytes, int size);

[DllImport("peer")]
static extern void peer_tick(IntPtr peer, float dt);

[DllImport("peer")]
static extern ulong peer_finish(IntPtr peer);

[DllImport("peer")]
static extern double cpu_milliseconds();
