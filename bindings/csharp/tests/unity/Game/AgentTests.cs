using System;
using StandIn;
using Throng;
using UnityEngine;
using UnityEngine.AI;
using static Stage;

internal static class AgentTests
{
    public static void ADestinationIsPendingThenWalkedThenReached()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        Check.That(agent.isOnNavMesh && !agent.hasPath && agent.HasArrived());
        Near(West, agent.destination);

        Check.That(agent.SetDestination(East) && agent.pathPending && !agent.hasPath);
        Check.Equal(float.PositiveInfinity, agent.remainingDistance);
        Near(East, agent.destination);

        Play(2);
        Check.That(agent.hasPath && !agent.pathPending);
        Check.Equal(NavMeshPathStatus.PathComplete, agent.pathStatus);
        Check.Near(East.x - agent.transform.position.x, agent.remainingDistance);
        Near(new(3.5f, 0, 0), agent.velocity);
        Near(agent.velocity, agent.desiredVelocity);
        Near(East, agent.steeringTarget);

        PlayUntil(() => !agent.hasPath);
        Check.That(agent.HasArrived());
        Near(East, agent.transform.position);
        Near(East, agent.destination);
    }

    public static void AStoppingDistanceAppliesToTheWalkUnderWay()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.destination = East;
        Play(1);
        agent.stoppingDistance = 4;
        PlayUntil(agent.HasArrived);
        Play(1);
        Near(new(14, 0, 2), agent.transform.position);
    }

    public static void AllOfAPackCountAsArrived()
    {
        NewCrowd(Field);
        var pack = new ThrongAgent[6];
        for (int i = 0; i < pack.Length; ++i)
        {
            pack[i] = NewAgent(new(2, 0, 1 + 2 * i));
            pack[i].destination = East;
        }
        PlayUntil(() => Array.TrueForAll(pack, agent => agent.HasArrived()));
    }

    public static void AStoppedAgentKeepsItsPathAndAResetOneDoesNot()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.isStopped = true;
        agent.SetDestination(East);
        Play(1);
        Near(West, agent.transform.position);
        Check.That(agent.hasPath);
        agent.isStopped = false;
        agent.speed = 1;
        Play(1);
        Near(new(1, 0, 0), agent.velocity, 0.05f);
        agent.ResetPath();
        Play(1);
        Check.That(!agent.hasPath && agent.velocity.magnitude == 0 && agent.remainingDistance == 0);
    }

    public static void AGoalOutOfReachIsPartialAndOneOffTheMeshIsRefused()
    {
        NewCrowd(Islands);
        ThrongAgent agent = NewAgent(West);
        Check.That(!agent.SetDestination(Outside) && agent.SetDestination(East));
        Play(0.5f);
        Check.Equal(NavMeshPathStatus.PathPartial, agent.pathStatus);
        PlayUntil(() => !agent.hasPath);
        Check.Equal(NavMeshPathStatus.PathPartial, agent.pathStatus);
        Check.Near(8, agent.transform.position.x, 0.3f);
    }

    public static void WarpJumpsAndMoveStopsAtTheEdge()
    {
        NewCrowd(Islands);
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        agent.Move(new(16, 0, 0));
        Near(new(8, 0, 2), agent.transform.position);
        Check.That(agent.Warp(East) && !agent.hasPath && !agent.pathPending);
        Near(East, agent.transform.position);
        Check.That(!agent.Warp(Outside));
        Check.Equal(NavMeshPathStatus.PathInvalid, agent.pathStatus);
        Check.That(agent.Warp(West));
    }

    public static void WarpTakesThePlaceOfALiftedTransformOrOfItsFeet()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.baseOffset = 5;
        Check.That(agent.Warp(agent.transform.position));
        Near(new(2, 5, 2), agent.transform.position);
        Check.That(agent.Warp(East));
        Near(new(18, 5, 2), agent.transform.position);
        Check.That(!agent.Warp(Outside));
        Near(Outside, agent.transform.position);
    }

    public static void ASetVelocityMovesAnAgentWithNoPath()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        for (int frame = 0; frame < 50; ++frame)
        {
            agent.velocity = new(3, 0, 0);
            Engine.Frame();
        }
        Near(new(5, 0, 2), agent.transform.position, 0.6f);
    }

    public static void TheAgentFollowsATransformThatTheGameMoves()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.baseOffset = 1;
        Near(new(2, 1, 2), agent.transform.position);
        agent.transform.position = East;
        Engine.Frame();
        Near(new(18, 1, 2), agent.nextPosition);
        Near(new(18, 1, 2), agent.transform.position);
    }

    public static void SettingBothTheTransformAndTheNextPositionMovesOnce()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.transform.position = new(5, 0, 2);
        agent.nextPosition = agent.transform.position;
        Engine.Frame();
        Near(new(5, 0, 2), agent.transform.position);
    }

    public static void AnOrderThroughTheSimulationEndsTheDestination()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent agent = NewAgent(West), quarry = NewAgent(new(2, 0, 10));
        agent.SetDestination(East);
        simulation.Chase(agent.id, quarry.id);
        agent.stoppingDistance = 1;
        Play(5);
        Near(quarry.transform.position, agent.transform.position, 3);
    }

    public static void WithoutUpdatesTheTransformStaysUntilTheyAreBack()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.updatePosition = agent.updateRotation = false;
        agent.SetDestination(East);
        PlayUntil(agent.HasArrived);
        Near(West, agent.transform.position);
        Check.Equal(0, agent.transform.rotation.eulerAngles.y);
        agent.nextPosition = new(17, 0, 5);
        agent.updatePosition = true;
        Near(new(17, 0, 5), agent.transform.position);
    }

    public static void TheTransformTurnsAtTheAngularSpeed()
    {
        NewCrowd(Field);
        ThrongAgent agent = NewAgent(West);
        agent.angularSpeed = 45;
        agent.SetDestination(East);
        Play(1);
        Check.Near(45, agent.transform.rotation.eulerAngles.y, 3);
        Play(2);
        Check.Near(90, agent.transform.rotation.eulerAngles.y, 1);
    }

    public static void AMaskOrACostLeadsAroundAnArea()
    {
        NewCrowd(Pond);
        ThrongAgent agent = NewAgent(West);
        Check.Near(16, PathLength(agent));
        agent.areaMask = ~(1 << Water);
        Check.That(PathLength(agent) > 20);
        agent.areaMask = NavMesh.AllAreas;
        agent.SetAreaCost(Water, 10);
        Check.That(PathLength(agent) > 20 && agent.GetAreaCost(Water) == 10);
        Check.Near(16, PathLength(NewAgent(West)));
    }

    public static void UnitysAreaCostsAreTheDefault()
    {
        Engine.AreaCosts[Water] = 10;
        NewCrowd(Pond);
        Check.That(PathLength(NewAgent(West)) > 20);
    }

    public static void ASettingKeepsTheRestOfTheDefAndABadOneIsNotKept()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent agent = NewAgent(West);
        simulation.SetAgentDef(agent.id, new AgentDef { Mass = 7 });
        agent.avoidancePriority = 10;
        agent.obstacleAvoidanceType = ObstacleAvoidanceType.NoObstacleAvoidance;
        Check.Throws<ThrongException>("radius", () => agent.radius = float.NaN);
        AgentDef def = simulation.AgentDef(agent.id);
        Check.Equal((7f, 40, false, 0.5f), (def.Mass, def.Priority, def.AvoidOthers, agent.radius));
    }

    public static void AnAgentWaitsOnALinkUntilTheGameCompletesIt()
    {
        ThrongCrowd crowd = NewCrowd(Islands);
        Transform start = At(new(7, 0, 2)).transform, end = At(new(13, 0, 2)).transform;
        crowd.links.Add(new ThrongLink { start = start, end = end, area = 2 });
        crowd.Rebuild();
        ThrongAgent agent = NewAgent(West);
        agent.autoTraverseOffMeshLink = false;
        agent.SetDestination(East);
        PlayUntil(() => agent.isOnOffMeshLink);
        agent.transform.position = new(10, 3, 2);
        Play(3);
        Near(new(10, 3, 2), agent.transform.position);
        Near(end.position, agent.currentLink!.Value.EndPoint);
        agent.CompleteOffMeshLink();
        PlayUntil(agent.HasArrived);
        Near(East, agent.transform.position);
    }

    private static float PathLength(ThrongAgent agent)
    {
        using var path = new NavPath();
        Check.That(agent.CalculatePath(East, path));
        return path.Describe().Length;
    }
}
