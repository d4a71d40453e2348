using System;
using System.Collections.Generic;

namespace Deem.Tests
{
    internal static class SnapshotTests
    {
        public static void A_rollback_keeps_users_and_parents_and_brings_back_the_state_of_actions()
        {
            var seen = new List<string>();
            using Reasoner ai = Counting(seen);
            Agent agent = ai.CreateAgent("p", "me");
            Blackboard world = ai.CreateBoard();
            world.SetInt("hour", 9);
            agent.Board.SetParent(world);
            ai.Tick(1);
            (byte[] snapshot, ulong hash) = (ai.Save(), ai.GetStateHash());
            Agent later = ai.CreateAgent(null);
            ai.Tick(1);
            Check.That(ai.GetStateHash() != hash);
            ai.Restore(snapshot);
            Check.That(ai.GetStateHash() == hash && !later.Exists && agent.Board.Contains("hour"));
            ai.Tick(1);
            Check.Listed("me 1, me 2, me 2", seen);
            world.Destroy();
            Check.That(!agent.Board.Contains("hour"));
        }

        public static void A_saved_game_finds_its_users_and_parents_through_hooks()
        {
            var seen = new List<string>();
            using Reasoner before = Counting(seen), after = Counting(seen);
            Agent saved = before.CreateAgent("p", "old");
            saved.Board.SetString("name", "new");
            saved.Board.SetParent(before.CreateBoard());
            before.Tick(1);
            Check.Refused(ErrorCode.Argument, () => after.Restore(before.Save()), "pass findParent");
            Blackboard world = after.CreateBoard(), kept = default;
            world.SetInt("hour", 9);
            after.Restore(before.Save(), arrival => (kept = arrival.Board).GetString("name"),
                arrival => arrival.Id == saved.Id && Equals(arrival.User, "new") ? world : null);
            after.Tick(1);
            Check.Listed("old 1, new 2", seen);
            Check.Equal(9, after.GetAgent(saved.Id).Board.GetInt("hour"));
            Check.Throws<InvalidOperationException>(() => kept.GetString("name"));
        }

        public static void An_agent_moves_to_another_reasoner()
        {
            var seen = new List<string>();
            using Reasoner from = Counting(seen), to = Counting(seen);
            to.CreateAgent(null);
            Agent leaving = from.CreateAgent("p", "here");
            from.Tick(1);
            Agent arrived = to.RestoreAgent(leaving.Save(), _ => "there");
            Check.Equal(leaving.GetStateHash(), arrived.GetStateHash());
            leaving.Discard();
            to.Tick(1);
            arrived.Destroy();
            Check.Listed("here 1, there 2, there Interrupted at 2", seen);
        }

        public static void A_restore_that_fails_changes_nothing()
        {
            using Reasoner ai = Counting(new List<string>());
            Agent first = ai.CreateAgent("p", "first"), second = ai.CreateAgent("p", "second");
            byte[] snapshot = ai.Save();
            ai.Tick(1);
            ulong hash = ai.GetStateHash();
            Check.Refused(ErrorCode.Data, () => ai.Restore(snapshot.AsSpan(0, snapshot.Length - 1)));
            Check.Refused(ErrorCode.Data, () => ai.RestoreAgent(snapshot));
            Check.Throws<DeemException>(() => ai.Restore(default));
            Check.Throws<GameException>(
                () => ai.Restore(snapshot, arrival => arrival.Id == first.Id ? "other" : throw new GameException()));
            Check.Throws<GameException>(() => ai.RestoreAgent(first.Save(), _ => throw new GameException()));
            Check.Equal($"{hash} first second",
                $"{ai.GetStateHash()} {first.GetUser<string>()} {second.GetUser<string>()}");
        }

        public static void A_parent_that_the_restore_itself_removes_is_refused()
        {
            using var ai = new Reasoner();
            Agent agent = ai.CreateAgent(null);
            agent.Board.SetParent(ai.CreateBoard());
            byte[] snapshot = ai.Save();
            Agent later = ai.CreateAgent(null);
            Check.Throws<DeemException>(() => ai.Restore(snapshot, findParent: _ => later.Board), "would not outlast");
        }

        public static void A_buffer_that_is_too_small_is_told_the_size()
        {
            using var ai = new Reasoner();
            ai.CreateAgent(null);
            Check.That(!ai.TrySave(new byte[3], out int size) && !ai.TrySave(Array.Empty<byte>(), out _));
            Check.Equal(ai.Save().Length, size);
            Check.That(ai.TrySave(new byte[size], out _));
        }

        private static Reasoner Counting(List<string> seen)
        {
            var ai = new Reasoner();
            ai.AddAction("count", (Call call, ref Counter counter) =>
                {
                    seen.Add($"{call.GetUser<string>()} {counter.Count += counter.Stride}");
                    return Status.Running;
                },
                (Call _, ref Counter counter) => counter.Stride = 1,
                (Call call, ref Counter counter, Reason reason) =>
                    seen.Add($"{call.GetUser<string>()} {reason} at {counter.Count}"));
            ai.LoadText("model", Models.WithOptions("{'name': 'o', 'behavior': 'count'}"));
            return ai;
        }

        private struct Counter
        {
            public byte Stride;
            public long Count;
        }
    }
}
