#nullable enable
using System;
using System.Collections.Generic;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// A handle to a map from keys to typed values: an agent's board, a shared board, or a call's parameters. A read
    /// that misses goes on to the board's parent, and a write never does. No type is converted, so reading a value
    /// as another type throws <see cref="DeemException"/>. So does writing from a callback that only reads.
    /// </summary>
    public readonly unsafe partial struct Blackboard
    {
        private readonly Reasoner? _reasoner;

        // An agent's id, a shared board's, or the stamp of a loan.
        private readonly ulong _id;
        private readonly Kind _kind;

        private Blackboard(Reasoner reasoner, Kind kind, ulong id)
        {
            _reasoner = reasoner;
            _kind = kind;
            _id = id;
        }

        private enum Kind
        {
            Agent,
            Shared,
            Call,
            Arrival,
        }

        private deem_call* CallPointer => new Call(_reasoner!, _id).Pointer;

        /// <summary>The type that a read of the key would find, here or in a parent.</summary>
        public BoardType TypeOf(BoardKey key)
        {
            using Guard guard = Enter();
            return _kind == Kind.Call
                ? Native.deem_call_type(CallPointer, key.Native)
                : Native.deem_blackboard_type(Handle(), key.Native);
        }

        /// <summary>Whether a read of the key would find a value, here or in a parent.</summary>
        public bool Contains(BoardKey key) => TypeOf(key) != BoardType.None;

        /// <summary>Lists a board's own keys in order of insertion, or every key that a call can read.</summary>
        public IReadOnlyList<BoardKey> GetKeys()
        {
            using Guard guard = Enter();
            var keys = new List<BoardKey>();
            foreach (deem_key key in _kind == Kind.Call ? KeysOfCall(CallPointer) : KeysOfBoard(Handle()))
            {
                byte* name = Native.deem_key_name(guard.Reasoner.Handle, key);
                keys.Add(new BoardKey(key.hash, Utf8.DecodeOrNull(name)));
            }
            return keys;
        }

        /// <summary>Removes a key from this board, uncovering any parent's, and says whether it was here.</summary>
        public bool Remove(BoardKey key)
        {
            using Guard guard = Enter();
            ErrorCode result = Native.deem_blackboard_erase(Writable(), key.Native);
            CheckChange(result == ErrorCode.Missing ? ErrorCode.None : result);
            return result == ErrorCode.None;
        }

        /// <summary>Removes every key from this board. The parent stays.</summary>
        public void Clear()
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_clear(Writable()));
        }

        /// <summary>Writes the own values of another board of this reasoner over this one's. Other keys stay.</summary>
        public void CopyFrom(Blackboard source)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_copy(Writable(), source.HandleFor(guard.Reasoner, nameof(source))));
        }

        /// <summary>
        /// Makes reads fall back to another board of this reasoner, or with null to none. An agent's board may have a
        /// shared board or another agent's as its parent, and a shared board only a shared one. When a parent is
        /// destroyed, its children are left with none.
        /// </summary>
        public void SetParent(Blackboard? parent)
        {
            using Guard guard = Enter();
            if (_kind == Kind.Call || (_kind == Kind.Shared && parent is { _kind: Kind.Agent }))
            {
                throw new ArgumentException(
                    "Parameters can have no parent, and a shared board only a shared one.", nameof(parent));
            }
            Reasoner reasoner = guard.Reasoner;
            ErrorCode result = Native.deem_blackboard_set_parent(Writable(), Adopt(reasoner, parent, out ulong shared));
            if (result == ErrorCode.Argument)
            {
                throw new ArgumentException("That parent would make a loop of boards.", nameof(parent));
            }
            CheckChange(result);
            if (_kind == Kind.Shared)
            {
                reasoner.SharedBoards[_id].Parent = shared;
            }
            else
            {
                reasoner.Records[reasoner.RecordOf(_id)].SharedParent = shared;
            }
        }

        /// <summary>Frees a board from <see cref="Reasoner.CreateBoard"/> before its reasoner would.</summary>
        public void Destroy()
        {
            using Guard guard = Enter();
            if (_kind != Kind.Shared)
            {
                throw new InvalidOperationException("Only a board from Reasoner.CreateBoard can be destroyed.");
            }
            if (guard.Reasoner.Loan.OnlyReads || guard.Reasoner.Restoring.IsUnderWay)
            {
                throw new DeemException(ErrorCode.Busy,
                    "A board cannot be destroyed during a restore, or by a callback that only reads.");
            }
            guard.Reasoner.SharedBoards.Destroy(guard.Reasoner, _id);
        }

        internal static Blackboard OfAgent(Reasoner reasoner, ulong id) => new Blackboard(reasoner, Kind.Agent, id);

        internal static Blackboard Shared(Reasoner reasoner, ulong id) => new Blackboard(reasoner, Kind.Shared, id);

        internal static Blackboard OfCall(Reasoner reasoner, ulong stamp) =>
            new Blackboard(reasoner, Kind.Call, stamp);

        internal static Blackboard OfArrival(Reasoner reasoner, ulong stamp) =>
            new Blackboard(reasoner, Kind.Arrival, stamp);

        /// <summary>C's board for one that is to be a parent, with its id if it is shared, or else 0.</summary>
        internal static void* Adopt(Reasoner reasoner, Blackboard? parent, out ulong shared)
        {
            shared = 0;
            if (!(parent is Blackboard board))
            {
                return null;
            }
            if (board._kind != Kind.Agent && board._kind != Kind.Shared)
            {
                throw new ArgumentException("Only a shared board or an agent's can be a parent.", nameof(parent));
            }
            void* handle = board.HandleFor(reasoner, nameof(parent));
            if (board._kind == Kind.Shared)
            {
                shared = board._id;
                reasoner.SharedBoards[shared].WasParent = true;
            }
            return handle;
        }

        /// <summary>C's board, as an argument of a call that is inside a guard of the given reasoner.</summary>
        internal void* HandleFor(Reasoner reasoner, string parameter) => _reasoner == reasoner
            ? Handle()
            : throw new ArgumentException("The board is not of this reasoner.", parameter);

        private static void CheckChange(ErrorCode result)
        {
            if (result != ErrorCode.None)
            {
                throw new DeemException(result, result == ErrorCode.Busy
                    ? "A board cannot be changed by a callback that only reads, such as a producer or an input."
                    : "There is no room on the board for the value.");
            }
        }

        private static deem_key[] KeysOfCall(deem_call* call)
        {
            var keys = new deem_key[Native.deem_call_keys(call, null, 0)];
            fixed (deem_key* first = keys)
            {
                Array.Resize(ref keys, (int)Native.deem_call_keys(call, first, (nuint)keys.Length));
            }
            return keys;
        }

        private static deem_key[] KeysOfBoard(void* board)
        {
            var keys = new List<deem_key>();
            deem_key key;
            for (nuint cursor = 0; Native.deem_blackboard_next(board, &cursor, &key) != 0;)
            {
                keys.Add(key);
            }
            return keys.ToArray();
        }

        private Guard Enter() => new Guard(Require.Assigned(_reasoner, nameof(Blackboard)));

        private void* Writable()
        {
            CheckChange(_reasoner!.Loan.OnlyReads ? ErrorCode.Busy : ErrorCode.None);
            return Handle();
        }

        private void* Handle()
        {
            Reasoner reasoner = _reasoner!;
            void* board = _kind switch
            {
                Kind.Agent => Native.deem_agent_blackboard(reasoner.Handle, new deem_agent { id = _id }),
                Kind.Shared => reasoner.SharedBoards[_id].Handle,
                Kind.Call => Native.deem_call_parameters(CallPointer),
                _ => reasoner.Loan.Stamp == _id ? reasoner.Loan.Subject : throw Require.Kept("board"),
            };
            return board != null ? board : throw (_kind == Kind.Agent
                ? Agent.Destroyed(_id)
                : new DeemException(ErrorCode.Busy, "This callback has no instance whose parameters it may use so."));
        }
    }
}
