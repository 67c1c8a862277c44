using System;
using System.IO;
using System.Linq;
using StandIn;
using Throng;
using ThrongSamples;
using UnityEngine;
using static Stage;

internal static class CrowdTests
{
    public static void AgentsWaitForANavMesh()
    {
        ThrongAgent agent = NewAgent(West);
        ThrongCrowd crowd = NewCrowd();
        Logged("no navmesh");
        Play(0.1f);
        Check.That(!agent.isOnNavMesh && !agent.SetDestination(East) && !agent.hasPath);
        Bake(Field);
        crowd.Rebuild();
        Check.That(agent.isOnNavMesh && agent.crowd == crowd);
    }

    public static void ARebuildKeepsDestinationsAndAFailedOneKeepsTheSimulation()
    {
        ThrongCrowd crowd = NewCrowd(Islands);
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        Play(0.5f);
        Bake(Field);
        crowd.Rebuild();
        crowd.links.Add(new ThrongLink());
        Check.Throws<InvalidOperationException>("link", crowd.Rebuild);
        PlayUntil(agent.HasArrived);
        Near(East, agent.transform.position);
    }

    public static void DisablingRemovesAnAgentAndFreesACrowd()
    {
        ThrongCrowd crowd = NewCrowd(Field);
        Crowd simulation = crowd.simulation!;
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        agent.enabled = false;
        Check.Equal(0, simulation.AgentCount);
        agent.enabled = true;
        Check.That(agent.isOnNavMesh && !agent.pathPending);
        crowd.enabled = false;
        Check.That(!agent.isOnNavMesh && ThrongCrowd.main == null);
        Check.Throws<ObjectDisposedException>("Crowd", () => simulation.Step(0));
    }

    public static void AnAgentChangesCrowdAndOneThatIsSteppedByTheGameWaits()
    {
        ThrongCrowd first = NewCrowd(Field), second = NewCrowd(Field);
        second.autoStep = false;
        ThrongAgent agent = NewAgent(West);
        agent.SetDestination(East);
        agent.crowd = second;
        Check.Equal((0, agent), (first.simulation!.AgentCount, second.Find(agent.id)));
        Play(1);
        Near(West, agent.transform.position);
        second.Step(10);
        Near(East, agent.transform.position);
    }

    public static void AnEventOfARemovedAgentDoesNotReachTheNextInItsPlace()
    {
        NewCrowd(Field);
        ThrongAgent gone = NewAgent(West);
        gone.SetDestination(East);
        int index = gone.id.Index;
        gone.enabled = false;
        ThrongAgent next = NewAgent(West);
        Check.Equal(index, next.id.Index);
        next.eventRaised += happened => Debug.Log(happened.Type);
        Play(0.1f);
        Check.Equal(0, Engine.Log.Count);
    }

    public static void AHandlerMayThrowOrDisableTheCrowd()
    {
        ThrongCrowd crowd = NewCrowd(Field);
        ThrongAgent[] agents = { NewAgent(West), NewAgent(new(9, 0, 9)), NewAgent(East) };
        agents[0].eventRaised += _ => throw new IOException("faulty");
        agents[1].eventRaised += _ => crowd.enabled = false;
        foreach (ThrongAgent agent in agents)
        {
            agent.SetDestination(West);
            agent.ResetPath();
        }
        Engine.Frame();
        Logged("faulty");
        Check.That(!crowd.enabled);
    }

    public static void AFrameOfComponentsMakesNoGarbage()
    {
        NewCrowd(Pond);
        ThrongAgent agent = NewAgent(West);
        int events = 0;
        agent.eventRaised += _ => ++events;
        Check.MakesNoGarbage(() =>
        {
            agent.speed = 1;
            agent.SetDestination(East);
            Engine.Frame();
            Check.That(agent.hasPath && agent.remainingDistance > agent.velocity.magnitude);
        });
        Check.That(events > 0);
    }

    public static void TheSamplesWanderersGoFromPlaceToPlace()
    {
        Bake(Pond);
        new GameObject().AddComponent<Wanderers>().count = 10;
        Engine.Frame();
        int arrivals = 0;
        foreach (ThrongAgent agent in Engine.Scripts.OfType<ThrongAgent>())
        {
            agent.eventRaised += each => arrivals += each.Type == CrowdEventType.Arrived ? 1 : 0;
        }
        PlayUntil(() => arrivals > 30);
    }

    public static void TheManualsScriptWalksToItsTarget()
    {
        NewCrowd(Field);
        Guard guard = At(West).AddComponent<Guard>();
        guard.post = At(East).transform;
        PlayUntil(() => Engine.Log.Count > 0);
        Logged("Arrived");
        Near(East, guard.transform.position, 1.3f);
    }
}
