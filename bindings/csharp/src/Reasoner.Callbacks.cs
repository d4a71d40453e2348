#nullable enable
using System;
using System.Collections.Generic;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    // Registering the game's callbacks. Each is kept only once C has accepted it, and nothing is called in between.
    public sealed unsafe partial class Reasoner
    {
        /// <summary>
        /// Registers a blueprint, which says what is possible, before a model that names it is loaded. The producer
        /// of contexts, <paramref name="isLegal"/> and <paramref name="isInterruptible"/> only read: deem may skip,
        /// share or reorder their calls.
        /// </summary>
        /// <param name="name">What the model calls it.</param>
        /// <param name="produceContexts">
        /// Lists what the agent could do this to. Without it there is one empty context, whose id is 0. Blueprints
        /// with equal delegates here share one call.
        /// </param>
        /// <param name="isLegal">Is asked of a candidate that would win, and in each tick of its instance.</param>
        /// <param name="produceInstance">Is called for the winner alone, before it starts. False refuses it.</param>
        /// <param name="isInterruptible">Is asked of the running instance at each decision. False keeps it.</param>
        /// <param name="endInstance">Is called exactly once for each instance, after its leaves have finished.</param>
        public void AddBlueprint(string name, ContextProducer? produceContexts = null,
            Func<Call, bool>? isLegal = null, Func<Call, Instance, bool>? produceInstance = null,
            Func<Call, bool>? isInterruptible = null, Action<Call, Reason>? endInstance = null)
        {
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            var blueprint = new Blueprint(produceContexts, produceInstance, isLegal, isInterruptible, endInstance);
            deem_blueprint native = blueprint.ToNative(text.Bytes, Blueprints);
            entry.Check(Native.deem_add_blueprint(Handle, &native));
            Blueprints.Add(blueprint);
        }

        /// <summary>
        /// Registers an action that is written as an iterator, which runs up to its next <c>yield</c> in each tick.
        /// Its <c>finally</c> blocks run exactly once, however it is stopped. While its instance is suspended it
        /// stands still. It cannot be saved, so a save that meets one throws.
        /// </summary>
        /// <param name="name">What the model calls it.</param>
        /// <param name="iterator">Makes the iterator, each time that the action starts.</param>
        public void AddCoroutine(string name, Func<Call, IEnumerator<Step>> iterator)
        {
            Require.NotNull(iterator, nameof(iterator));
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            deem_action native = Coroutine.ToNative(text.Bytes, Iterators.Count);
            entry.Check(Native.deem_add_action(Handle, &native));
            Iterators.Add(iterator);
        }

        /// <summary>Registers a leaf that may take time. Every start gets exactly one finish.</summary>
        /// <param name="name">What the model calls it.</param>
        /// <param name="update">Is called once a tick, first in the tick of the start.</param>
        /// <param name="start">Is called before the first update, and again after a suspension.</param>
        /// <param name="finish">Hears that the action has stopped, and why.</param>
        public void AddAction(string name, Func<Call, Status> update, Action<Call>? start = null,
            Action<Call, Reason>? finish = null) =>
            AddAction(name, new StatelessAction(Require.NotNull(update, nameof(update)), start, finish));

        /// <summary>
        /// Registers an action that has a value of its own wherever it runs. Unlike a coroutine, it makes no garbage
        /// as it starts, and snapshots hold it.
        /// </summary>
        /// <typeparam name="TState">A number or a struct of up to 65,536 bytes, with no references.</typeparam>
        /// <param name="name">What the model calls it.</param>
        /// <param name="update">Is called once a tick, first in the tick of the start.</param>
        /// <param name="start">Is called before the first update, and again after a suspension.</param>
        /// <param name="finish">Hears that the action has stopped, and why.</param>
        public void AddAction<TState>(string name, ActionUpdate<TState> update, ActionStart<TState>? start = null,
            ActionFinish<TState>? finish = null) where TState : unmanaged =>
            AddAction(name, new StatefulAction<TState>(Require.NotNull(update, nameof(update)), start, finish));

        /// <summary>Registers a condition or a one-shot effect, which answers at once. True is success.</summary>
        public void AddInstant(string name, Func<Call, bool> run)
        {
            Require.NotNull(run, nameof(run));
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            var native = new deem_instant
            {
                size = (nuint)sizeof(deem_instant),
                name = text.Bytes,
                user = (nuint)Instants.Count,
                run = Callbacks.Instants.RunAddress,
            };
            entry.Check(Native.deem_add_instant(Handle, &native));
            Instants.Add(run);
        }

        /// <summary>Registers a number that the model can ask for by name.</summary>
        /// <param name="name">What the model calls it, with no dot.</param>
        /// <param name="read">
        /// Answers for one candidate, and only reads. <see cref="MissingInput"/> has the model's default used, and any
        /// other NaN makes the candidate ineligible.
        /// </param>
        /// <param name="costly">Asks it only of a candidate that could still win, as suits a ray cast.</param>
        /// <param name="perAgent">Asks it once for all of an agent's candidates, with no context.</param>
        public void AddInput(string name, Func<Call, float> read, bool costly = false, bool perAgent = false) =>
            AddInput(name, RowReaders, Require.NotNull(read, nameof(read)), Inputs.EachRowAddress, costly, perAgent);

        /// <summary>Registers an input that answers for many candidates in one call.</summary>
        /// <param name="name">What the model calls it, with no dot.</param>
        /// <param name="read">Writes the answers, and only reads. An exception fails every row.</param>
        /// <param name="perAgent">Gives it one row for each agent, with no context.</param>
        public void AddColumnInput(string name, ColumnReader read, bool perAgent = false) =>
            AddInput(name, ColumnReaders, Require.NotNull(read, nameof(read)), Inputs.WholeColumnAddress,
                costly: false, perAgent);

        internal static deem_behavior FindBehavior(in Entry entry, string behavior)
        {
            using var name = Utf8.Of(behavior, nameof(behavior));
            deem_behavior found = Native.deem_behavior_find(entry.Handle, name.Bytes);
            entry.Check(found.id != 0);
            return found;
        }

        private void AddAction(string name, ActionLeaf action)
        {
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            deem_action native = action.ToNative(text.Bytes, Actions.Count);
            entry.Check(Native.deem_add_action(Handle, &native));
            Actions.Add(action);
        }

        private void AddInput<T>(string name, List<T> readers, T read, IntPtr thunk, bool costly, bool perAgent)
        {
            using var entry = new Entry(this);
            using var text = Utf8.Of(name, nameof(name));
            var native = new deem_input
            {
                size = (nuint)sizeof(deem_input),
                name = text.Bytes,
                user = (nuint)readers.Count,
                costly = costly ? (byte)1 : (byte)0,
                per_agent = perAgent ? (byte)1 : (byte)0,
                read_column = thunk,
            };
            entry.Check(Native.deem_add_input(Handle, &native));
            readers.Add(read);
        }
    }
}
