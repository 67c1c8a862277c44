using System;
using System.Linq;
using StandIn;
using Throng;
using UnityEngine;
using static Stage;

/// <summary>What components do when the game uses their simulation directly.</summary>
internal static class SimulationTests
{
    private static readonly Vector3 North = new(10, 0, 10);

    public static void ARemovedAgentLeavesItsPlaceToTheNext()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent gone = NewAgent(West);
        simulation.Remove(gone.id);
        Play(0.1f);
        ThrongAgent next = NewAgent(West);
        next.SetDestination(East);
        gone.enabled = false;
        PlayUntil(next.HasArrived);
        Near(East, next.transform.position);
    }

    public static void ARemovedAgentStandsOutsideUntilItIsWarped()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        simulation.Remove(agent.id);
        agent.transform.position = North;
        agent.speed = 2;
        Play(0.1f);
        Check.That(!agent.isOnNavMesh && !agent.SetDestination(East) && agent.id == default);
        Check.That(agent.Warp(West) && !agent.pathPending && simulation.AgentCount == 1);
    }

    public static void ARestoreDropsLaterAgentsAndSpawningGoesOn()
    {
        Crowd simulation = NewCrowd(Pond).simulation!;
        byte[] empty = simulation.Save();
        ThrongAgent dropped = NewAgent(West);
        simulation.Restore(empty);
        ThrongAgent next = NewAgent(East);
        Check.That(!dropped.isOnNavMesh);
        dropped.enabled = false;
        Check.That(next.isOnNavMesh && simulation.AgentCount == 1);
    }

    public static void AFilterIdThatARestoreGivesOutAgainIsNotReused()
    {
        Crowd simulation = NewCrowd(Pond).simulation!;
        byte[] empty = simulation.Save();
        NewAgent(West);
        simulation.Restore(empty);
        simulation.AddFilter(new Filter { Include = 2 });
        FilterId filter = simulation.AgentDef(NewAgent(East).id).Filter;
        Check.Equal(uint.MaxValue, simulation.Filter(filter).Include);
    }

    public static void AComponentEnabledAfterARestoreGetsItsAgentBack()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        (AgentId id, byte[] saved) = (agent.id, simulation.Save());
        agent.enabled = false;
        agent.enabled = true;
        agent.enabled = false;
        simulation.Restore(saved);
        agent.enabled = true;
        Check.Equal((1, id), (simulation.AgentCount, agent.id));
        PlayUntil(agent.HasArrived);
        Near(East, agent.transform.position);
    }

    public static void AStepRemovesRestoredAgentsThatLackTheirComponentAndNoOthers()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent agent = NewAgent(West);
        AgentId plain = simulation.Add(East, new AgentDef { UserData = 1 });
        AgentId copy = simulation.ImportAgent(simulation.ExportAgent(agent.id)).Agent;
        byte[] saved = simulation.Save();
        agent.enabled = false;
        simulation.Restore(saved);
        Engine.Frame();
        Check.That(simulation.Ids().SequenceEqual(new[] { plain, copy }));
    }

    public static void ComponentsThatHaveHadOneIdAreToldApart()
    {
        ThrongCrowd crowd = NewCrowd(Field);
        Crowd simulation = crowd.simulation!;
        byte[] empty = simulation.Save();
        ThrongAgent first = NewAgent(West);
        simulation.SetAgentDef(first.id, new AgentDef { Mass = 7 });
        (AgentId id, byte[] withFirst) = (first.id, simulation.Save());
        simulation.Restore(empty);
        ThrongAgent second = NewAgent(East);
        Check.Equal(id, second.id);
        simulation.Restore(withFirst);
        Check.That(crowd.Find(id) == first && first.isOnNavMesh && !second.isOnNavMesh);
    }

    public static void ARestorePutsComponentsBackAndReplaysExactly()
    {
        Crowd simulation = NewCrowd(Pond).simulation!;
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        byte[] saved = simulation.Save();
        Play(1);
        ulong hash = simulation.StateHash();
        (agent.speed, agent.areaMask, agent.isStopped) = (1, 1, true);
        agent.SetAreaCost(Water, 5);
        agent.transform.position = North;
        simulation.Restore(saved);
        Near(West, agent.transform.position);
        Check.Equal((3.5f, -1, false), (agent.speed, agent.areaMask, agent.isStopped));
        Check.Equal(1, agent.GetAreaCost(Water));
        Near(East, agent.destination);
        Play(1);
        Check.Equal(hash, simulation.StateHash());
    }

    public static void ASavedGameLoadsIntoASceneThatSpawnsInTheSameOrder()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        NewAgent(West);
        NewAgent(East);
        byte[] saved = simulation.Save();
        Engine.UnloadScene();
        simulation = NewCrowd(Field).simulation!;
        ThrongAgent before = NewAgent(North);
        simulation.Restore(saved);
        Near(West, before.transform.position);
        Near(East, NewAgent(North).transform.position);
    }

    public static void ARestoreInAHandlerEndsTheEventsOfThatStep()
    {
        Crowd simulation = NewCrowd(Field).simulation!;
        ThrongAgent[] agents = { NewAgent(West), NewAgent(East) };
        byte[] saved = simulation.Save();
        int events = 0;
        foreach (ThrongAgent agent in agents)
        {
            agent.eventRaised += _ => ++events;
            agent.eventRaised += _ => simulation.Restore(saved);
            agent.SetDestination(North);
            agent.ResetPath();
        }
        Engine.Frame();
        Check.Equal(1, events);
    }

    public static void ATransformAtNoValidPlaceIsPutBackAndStopsNobody()
    {
        NewCrowd(Field);
        ThrongAgent lost = NewAgent(North), walker = NewAgent(West);
        walker.SetDestination(East);
        foreach (float y in new[] { -2e9f, float.NaN })
        {
            lost.transform.position = new(0, y, 0);
            Play(0.5f);
            Logged("position");
            Near(North, lost.transform.position);
        }
        Check.That(walker.transform.position.x > 4);
        Check.Throws<ArgumentException>("baseOffset", () => lost.baseOffset = float.NaN);
    }
}
