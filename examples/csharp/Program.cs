// Two rows of agents swap sides, around a fire. The loop makes no garbage.
//
//   scripts/package csharp
//   dotnet restore examples/csharp --source "$PWD/build/packages"
//   dotnet run --project examples/csharp --no-restore
using System;
using System.Numerics;
using Throng;

const int AgentCount = 10;

// A game would call NavigationMesh.Load instead.
Vector3[] corners = { new(-12, 0, -12), new(-12, 0, 12), new(12, 0, 12), new(12, 0, -12) };
int[] indices = { 0, 1, 2, 0, 2, 3 };
using var mesh = NavigationMesh.FromTriangles(corners, indices);
using var crowd = new Crowd(mesh);

LayerId fire = crowd.Influence.AddLayer("fire");
crowd.Influence.AddSource(fire, Vector3.Zero, new Stamp { Radius = 4, Strength = 10 });

for (int i = 0; i < AgentCount; ++i)
{
    var start = new Vector3(i % 2 == 0 ? -9 : 9, 0, i / 2 * 2 - 4);
    AgentId agent = crowd.Add(start, new AgentDef { Radius = 0.4f });
    crowd.Avoid(agent, fire, caution: 1);
    crowd.MoveTo(agent, new Vector3(-start.X, 0, start.Z));
}

Vector3[]? positions = null;
CrowdEvent[]? events = null;
int arrivals = 0;
float nearest = float.MaxValue;
for (int tick = 0; tick < 600; ++tick)
{
    crowd.Step(1f / 30);
    foreach (Vector3 position in crowd.Positions(ref positions))
    {
        nearest = Math.Min(nearest, position.Length());
    }
    foreach (CrowdEvent happened in crowd.Events(ref events))
    {
        if (happened.Type == CrowdEventType.Arrived) ++arrivals;
    }
}

Console.WriteLine($"{arrivals} arrived, and none came within {nearest:F1} m of the fire's middle.");
return arrivals == AgentCount && nearest > 2 ? 0 : 1;
