using System;
using System.Collections.Generic;
using System.Numerics;

namespace Deem.Tests
{
    internal static class BoardTests
    {
        public static void Every_type_comes_back_from_a_board_an_order_and_a_context()
        {
            using var ai = new Reasoner();
            int reads = 0;
            ai.AddBlueprint("b", (_, contexts) => contexts.Add(1).SetBool("bool", true).SetInt("int", long.MinValue)
                .SetFloat("float", 0.1f).SetId("id", ulong.MaxValue).SetVec3("vec3", new Vector3(1, 2, 3))
                .SetString("string", "grüß 🐉").SetBytes("bytes", new byte[] { 1, 0, 2 }));
            ai.AddInstant("read", call => Read(call.Parameters));
            Agent agent = ai.Spawn("{'blueprint': 'b', 'behavior': 'read'}");
            Blackboard board = agent.Board;
            board.SetBool("bool", true);
            board.SetInt("int", long.MinValue);
            board.SetFloat("float", 0.1f);
            board.SetId("id", ulong.MaxValue);
            board.SetVec3("vec3", new Vec3(1, 2, 3));
            board.SetString("string", "grüß 🐉");
            board.SetBytes("bytes", new byte[] { 1, 0, 2 });
            Read(board);
            ai.Tick(1);
            agent.Order("read", parameters: board);
            ai.Tick(1);
            Check.Equal(3, reads);

            bool Read(Blackboard from)
            {
                Check.That(from.GetBool("bool"));
                Check.Equal(long.MinValue, from.GetInt("int"));
                Check.Equal(0.1f, from.GetFloat("float"));
                Check.Equal(ulong.MaxValue, from.GetId("id"));
                Check.That(new Vector3(1, 2, 3) == (Vector3)from.GetVec3("vec3"));
                Check.Equal("grüß 🐉", from.GetString("string"));
                Check.Equal("01-00-02", BitConverter.ToString(from.GetBytes("bytes")));
                Check.Equal(BoardType.Vec3, from.TypeOf("vec3"));
                Check.Equal(7, from.GetKeys().Count);
                return ++reads > 0;
            }
        }

        public static void A_missing_key_gives_the_fallback_or_is_named()
        {
            using var ai = new Reasoner();
            Blackboard board = ai.CreateBoard();
            Check.That(board.GetBool("a", true) && !board.TryGetBytes("a", out _) && !board.Contains("a"));
            Check.Equal("1 2 3 [4, 5, 6] 7", $"{board.GetInt("a", 1)} {board.GetFloat("a", 2)} {board.GetId("a", 3)} " +
                $"{board.GetVec3("a", new Vec3(4, 5, 6))} {board.GetString("a", "7")}");
            Check.Refused(ErrorCode.Missing, () => board.GetFloat("helth"), "\"helth\"");
        }

        public static void Empty_strings_and_bytes_are_values()
        {
            using var ai = new Reasoner();
            Blackboard board = ai.CreateBoard();
            board.SetString("string", "");
            board.SetBytes("bytes", default);
            Check.Equal("", board.GetString("string"));
            Check.Equal(0, board.GetBytes("bytes").Length);
        }

        public static void Keys_have_the_hash_of_C_and_the_names_that_were_declared()
        {
            using var ai = new Reasoner();
            Blackboard board = ai.CreateBoard();
            foreach (string name in new[] { "health", "größe", "🐉" })
            {
                ai.DeclareKey(name);
                board.SetInt(name, 1);
            }
            board.SetInt("a", 1);
            Check.Listed("health, größe, 🐉, #af63dc4c8601ec8c", board.GetKeys());
        }

        public static void Values_can_be_copied_removed_and_cleared()
        {
            using var ai = new Reasoner();
            Blackboard from = ai.CreateBoard(), to = ai.CreateAgent(null).Board;
            from.SetInt("a", 1);
            to.SetInt("b", 2);
            to.CopyFrom(from);
            Check.That(to.Remove("b") && !to.Remove("b"));
            Check.Equal(1, to.GetInt("a"));
            to.Clear();
            Check.Equal(0, to.GetKeys().Count);
        }

        public static void Reads_fall_back_to_a_parent_until_that_is_destroyed()
        {
            using var ai = new Reasoner();
            Agent leader = ai.CreateAgent(null), follower = ai.CreateAgent(null), loner = ai.CreateAgent(null);
            Blackboard world = ai.CreateBoard(), squad = ai.CreateBoard();
            world.SetInt("hour", 9);
            squad.SetParent(world);
            loner.Board.SetParent(world);
            leader.Board.SetParent(squad);
            follower.Board.SetParent(leader.Board);
            leader.Board.SetInt("plan", 1);
            Check.Equal(18, follower.Board.GetInt("hour") + loner.Board.GetInt("hour"));
            Check.Throws<ArgumentException>(() => world.SetParent(squad), "loop");
            Check.Throws<ArgumentException>(() => world.SetParent(loner.Board), "only a shared one");
            Check.Throws<InvalidOperationException>(loner.Board.Destroy, "CreateBoard");
            world.Destroy();
            Check.That(!follower.Board.Contains("hour") && !loner.Board.Contains("hour"));
            Check.That(follower.Board.Contains("plan"));
            Check.Refused(ErrorCode.Stale, world.Clear);
            leader.Destroy();
            Check.That(!follower.Board.Contains("plan"));
        }

        public static void A_parent_may_be_destroyed_by_the_last_callback_of_its_child()
        {
            Blackboard squad = default;
            var seen = new List<long>();
            using var ai = new Reasoner(new ReasonerOptions
            {
                EndAgent = call =>
                {
                    seen.Add(call.Agent.Board.GetInt("size"));
                    squad.Destroy();
                    seen.Add(call.Agent.Board.GetInt("size", 0));
                },
            });
            squad = ai.CreateBoard();
            squad.SetInt("size", 1);
            ai.CreateAgent(null).Board.SetParent(squad);
            ai.Dispose();
            Check.Listed("1, 0", seen);
        }
    }
}
