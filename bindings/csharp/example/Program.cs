// A hero meets a troll and a goblin. This program says what is possible, and the JSON file that is
// its argument says what is desirable.
using System;
using System.Collections.Generic;
using Deem;

(string Name, float Distance, float Strength, int Health)[] enemies = { ("troll", 24, 90, 14), ("goblin", 3, 10, 7) };

using var ai = new Reasoner();
ai.AddBlueprint("attack", ListEnemies, isLegal: call => enemies[call.ContextId].Health > 0);
ai.AddCoroutine("strike", Strike);
ai.LoadFile(args.Length > 0 ? args[0] : "near.json");

Agent hero = ai.CreateAgent("fighter");
for (int tick = 0; tick < 4; tick++)
{
    Console.WriteLine(string.Join(", ", hero.Query()));
    ai.Tick(1);
}

// One context for each enemy that could be attacked.
void ListEnemies(Call call, Contexts contexts)
{
    for (int id = 0; id < enemies.Length; id++)
    {
        contexts.Add(id).SetFloat("distance", enemies[id].Distance).SetFloat("strength", enemies[id].Strength);
    }
}

IEnumerator<Step> Strike(Call call)
{
    ulong id = call.ContextId;
    while ((enemies[id].Health -= 7) > 0)
    {
        Console.WriteLine($"  strikes the {enemies[id].Name}");
        yield return Step.Next;
    }
    Console.WriteLine($"  strikes the {enemies[id].Name}, who dies");
}
