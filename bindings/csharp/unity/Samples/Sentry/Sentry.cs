// Chases the nearest intruder. Put it on an object, and give it sentry.json and some transforms.
#nullable disable
using System.Collections.Generic;
using Deem;
using UnityEngine;

public class Sentry : MonoBehaviour
{
    public TextAsset model;
    public Transform[] intruders;
    private Reasoner _ai;

    private void OnEnable()
    {
        _ai = new Reasoner();
        _ai.AddBlueprint("chase", ListIntruders, isLegal: call => intruders[call.ContextId].gameObject.activeSelf);
        _ai.AddCoroutine("catch", Catch);
        _ai.LoadText("sentry.json", model.text);
        _ai.CreateAgent("sentry");
    }

    private void Update() => _ai.Tick(Time.deltaTime);

    private void OnDisable() => _ai.Dispose();

    private void ListIntruders(Call call, Contexts contexts)
    {
        for (int id = 0; id < intruders.Length; id++)
        {
            contexts.Add(id).SetFloat("distance", Vector3.Distance(transform.position, intruders[id].position));
        }
    }

    private IEnumerator<Step> Catch(Call call)
    {
        Transform intruder = intruders[call.ContextId];
        while (Vector3.Distance(transform.position, intruder.position) > 1)
        {
            transform.position = Vector3.MoveTowards(transform.position, intruder.position, 4 * call.DeltaTime);
            yield return Step.Next;
        }
        yield return Step.Wait(0.5);
        intruder.gameObject.SetActive(false);
    }
}
