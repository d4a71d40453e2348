using System;
using System.IO;
using System.Reflection;
using Deem;
using UnityEngine;

/// <summary>Plays the sample as Unity would, and tries what differs in Unity's package: Player sentry.json</summary>
internal static class Player
{
    public static void Main(string[] args)
    {
        PlaySample(File.ReadAllText(args[0]));
        UseVectorsAndConsole();
        Console.WriteLine("Unity's package plays its sample, on a stand-in for the engine.");
    }

    private static void PlaySample(string model)
    {
        Transform far = new() { position = new Vector3(9, 0, 0) }, near = new() { position = new Vector3(0, 0, -5) };
        Transform outOfRange = new() { position = new Vector3(0, 99, 0) };
        var sentry = new Sentry { model = new(model), intruders = new[] { far, near, outOfRange } };
        Send("OnEnable");
        Play(seconds: 2);
        Expect(!near.gameObject.activeSelf && far.gameObject.activeSelf, "The sentry catches the nearest first.");
        Play(seconds: 9);
        Expect(!far.gameObject.activeSelf && outOfRange.gameObject.activeSelf, "It then catches the other in range.");
        Send("OnDisable");

        void Send(string message) =>
            typeof(Sentry).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(sentry, null);

        void Play(int seconds)
        {
            for (int frame = 0; frame < 60 * seconds; frame++)
            {
                Send("Update");
            }
        }
    }

    private static void UseVectorsAndConsole()
    {
        using var ai = new Reasoner();
        ai.LoadText("model", @"{""profiles"": {""p"": {""options"": [
            {""name"": ""a"", ""behavior"": {""wait"": 1}, ""considerations"": [{""input"": ""agent.misspelt""}]}]}}}");
        Blackboard board = ai.CreateAgent("p").Board;
        board.SetVec3("home", new Vector3(1, 2, 3));
        Expect((Vector3)board.GetVec3("home") is { x: 1, y: 2, z: 3 }, "A board holds Unity's Vector3.");
        ai.Tick(1);
        Expect(Debug.Warnings.Count == 1 && $"{Debug.Warnings[0]}".Contains("misspelt"), "Unity's console is the log.");
    }

    private static void Expect(bool holds, string promise)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Not so: {promise}");
        }
    }
}
