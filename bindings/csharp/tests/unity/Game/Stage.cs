using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Throng;
using UnityEngine;
using UnityEngine.AI;

internal static class Stage
{
    public const int Water = 3;

    public static readonly Vector3 West = new(2, 0, 2);
    public static readonly Vector3 East = new(18, 0, 2);
    public static readonly Vector3 Outside = new(500, 0, 0);

    public static readonly string[] Field = { ".....", ".....", "....." };
    public static readonly string[] Pond = { "..~..", "..~..", "....." };
    public static readonly string[] Islands = { ".. .." };

    /// <summary>
    /// A character is a square of 4 by 4: floor, water or nothing. As in Unity, polygons share
    /// no vertices.
    /// </summary>
    public static void Bake(params string[] rows)
    {
        var (vertices, indices, areas) = (new List<Vector3>(), new List<int>(), new List<int>());
        int[] fan = { 0, 1, 2, 0, 2, 3 };
        for (int z = 0; z < rows.Length; ++z)
        {
            for (int x = 0; x < rows[z].Length; ++x)
            {
                if (rows[z][x] == ' ') continue;
                indices.AddRange(fan.Select(corner => vertices.Count + corner));
                areas.AddRange(Enumerable.Repeat(rows[z][x] == '~' ? Water : 0, 2));
                for (int corner = 0; corner < 4; ++corner)
                {
                    vertices.Add(new(4 * (x + corner / 2), 0, 4 * (z + (corner + 1) / 2 % 2)));
                }
            }
        }
        Engine.Triangulation = new NavMeshTriangulation
        {
            vertices = vertices.ToArray(),
            indices = indices.ToArray(),
            areas = areas.ToArray(),
        };
    }

    public static ThrongCrowd NewCrowd(params string[] rows)
    {
        Bake(rows);
        return new GameObject().AddComponent<ThrongCrowd>();
    }

    public static GameObject At(Vector3 position) => new() { transform = { position = position } };

    public static ThrongAgent NewAgent(Vector3 position) =>
        At(position).AddComponent<ThrongAgent>();

    public static void Play(float seconds)
    {
        for (int frame = 0; frame < seconds / Time.deltaTime; ++frame) Engine.Frame();
    }

    public static void PlayUntil(Func<bool> done)
    {
        for (int frame = 0; !done(); ++frame)
        {
            Check.That(frame < 2000, "It never happens.");
            Engine.Frame();
        }
    }

    /// <summary>The test that Unity's users write.</summary>
    public static bool HasArrived(this ThrongAgent agent) =>
        !agent.pathPending && agent.remainingDistance <= agent.stoppingDistance;

    public static void Near(Vector3 expected, Vector3 actual, float tolerance = 0.3f) =>
        Check.That((expected - actual).magnitude <= tolerance, $"{actual} is not {expected}.");

    public static void Logged(string words)
    {
        Check.That(Engine.Log.Single().Contains(words), Engine.Log[0]);
        Engine.Log.Clear();
    }
}
